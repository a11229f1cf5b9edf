import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("card", "answer", "verdict"),
    [
        ("19", "-log(t)", "right"),
        ("21", "-pi(theta)", "wrong"),
        ("card_17", "Beta(", "unreadable"),
        ("1", "add a variable", "self-grade"),
    ],
)
def test_mark_prints_the_verdict_first_and_records_nothing(run, history, card, answer, verdict):
    assert run("cards", "mark", card, answer).split()[0] == verdict
    assert not history.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("cards mark 39 x", "from 1 to 38"),
        ("cards export deck.pdf", ".apkg or .csv"),
        ("quiz --topic cooking", "Yule-Simon"),
        ("quiz --deck missing.csv", "neither a file nor"),
        ("quiz --exam tomorrow", "year first"),
        ("quiz --minutes 5", "--mode test"),
    ],
)
def test_wrong_use_exits_2_and_names_the_cause(run, arguments, cause):
    assert cause in run(*arguments.split(), status=2)


def test_one_card_is_shown_even_when_it_is_not_due(run):
    first = run("quiz", "--card", "card_17", lines=["Beta(rho+1", "Beta(1+rho, K)", "easy"])
    assert "Unreadable. A bracket is still open." in first and "Right." in first and "Next review in 8d." in first
    assert "Wrong." in run("quiz", "--card", "17", lines=["Beta(k, rho+1)", ""])
    assert "Retention: 0% (0 of 1 review" in run("cards", "stats")


def test_the_plain_quiz_reveals_steps_and_undoes(run):
    shown = run("quiz", "--plain", "--card", "4", "--card", "5", lines=["", "", "", "9", "1", "u", "my own words", "3"])
    assert shown.count("Enter shows the next step") == 2
    assert "Type a number from 1 to 4." in shown and "Undone." in shown and "Key idea 3:" in shown
    assert "1 answer, 1 recalled." in shown and "\x1b" not in shown


def test_a_plain_mock_test_scores_and_reviews_the_misses(run):
    shown = run("quiz", "--mode", "test", "--size", "3", "--seed", "1", lines=["1", "b"])
    right = int(shown.partition("Score: ")[2].partition(" of 3")[0])
    assert shown.count("Missed: ") == 3 - right and "Not answered." in shown


def test_import_study_edit_and_export(run, tmp_path):
    (tmp_path / "Towns.csv").write_text("Capital of Peru?,\x1b[2JLima\nNo answer?,\n")
    imported = run("cards", "import", "Towns.csv")
    assert "Imported 1 card as the deck towns." in imported and "(no answer): line 2" in imported
    assert "\x1b" not in run("quiz", "--deck", "towns", lines=["", "4"])
    (tmp_path / "Towns.csv").write_text('Capital of Peru?,"Lima, on the coast"\n')
    assert "Nothing is due." in run("quiz", "--deck", "Towns.csv")
    run("cards", "export", "out.csv", "--deck", "towns")
    assert "on the coast" in (tmp_path / "out.csv").read_text("utf-8")


def test_a_blank_answer_is_rated_again_unless_nothing_was_to_be_typed(run):
    assert "1 answer, 0 recalled." in run("quiz", "--card", "17", lines=["", ""])
    assert "1 answer, 1 recalled." in run("quiz", "--card", "17", "--mode", "recall", lines=["", ""])


def test_an_exercise_s_cards_are_found_in_any_deck_and_shown_on_one_line(run):
    shown = run("quiz", "--card", "exam_2b", lines=["x_j/n", "", "", ""])
    assert "Right." in shown and "Answer: ∑[j = 1 to p] xⱼ log θⱼ" in shown and "\\" not in shown


def test_a_course_names_its_own_decks(run, saved):
    settings = 'title = "T"\nunits = [{ id = "cards", title = "C" }]\n'
    saved("new/exercises/course.toml", settings)
    assert "no flashcards" in run("--course", "new", "quiz", status=2)
    saved("new/exercises/cards/card_01.py", "")  # as in a copy of the bundled course, from before it named its decks
    assert run("--course", "new", "cards", "decks") == "bayes: Bayesian computation, 38 cards\n"
    saved("new/exercises/course.toml", settings + 'decks = ["decks/Week 1.md"]')
    saved("new/exercises/decks/Week 1.md", "Q: Whose lemma?\nA: Little's\n")
    assert "Question: Whose lemma?" in run("quiz", "--course", "new")
    assert "can't be edited" in run("cards", "edit", "1", "--answer", "x", "--course", "new", status=2)


def test_the_browser_s_jobs_as_commands(run):
    run("cards", "add", "Variance of Exp(r)?", r"\(1/r\)")
    run("quiz", "--deck", "mine", lines=["", "4"])
    run("cards", "edit", "1", "--deck", "mine", "--answer", r"\(1/r^2\)")
    run("cards", "suspend", "1", "--deck", "mine")
    assert run("cards", "browse", "is:suspended", "exp", "--deck", "mine").split()[:3] == ["1", "suspended", "Variance"]
    run("cards", "reset", "1", "--deck", "mine")
    shown = run("cards", "show", "1", "--deck", "mine")
    assert "Answer: 1/r²" in shown and shown.index("Reset") < shown.index("Easy (learn)")


def test_a_damaged_history_stops_the_quiz(run, history):
    history.parent.mkdir()
    history.write_text("not a database")
    assert str(history) in run("quiz", status=2)


def test_nothing_heavy_loads_before_it_is_needed():
    script = """
import sys
import grader.cli.cards
assert not {"textual", "msgspec", "sqlite3"} & set(sys.modules)
import flashcards.library.library, flashcards.screens.app
assert not {"numpy", "scipy", "lark", "fsrs", "genanki", "pylatexenc"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
