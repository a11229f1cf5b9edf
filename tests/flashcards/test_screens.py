"""Drives the app with Textual's pilot. Update the snapshots with --snapshot-update."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from textual import events

from flashcards.deck import Card, Deck
from flashcards.library.bundled import BUNDLED
from flashcards.library.library import Library
from flashcards.memory.schedule import Rating
from flashcards.screens.app import QuizApp
from flashcards.study.plan import Mode


def screen_of(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def typing(text):
    """A step that sends every key at once, as a fast typist does, and not one at a time as the pilot does."""

    async def step(pilot):
        for character in text:
            key = {" ": "space", "\n": "enter"}.get(character, character)
            pilot.app.post_message(events.Key(key, character))
        await pilot.pause()

    return step


def clicking(words):
    async def step(pilot):
        rows = screen_of(pilot.app).split("\n")
        await pilot.click(offset=next((row.index(words), y) for y, row in enumerate(rows) if words in row))

    return step


async def perform(pilot, steps):
    screens = []
    await pilot.pause()
    for step in steps:
        await (pilot.press(step) if isinstance(step, str) else step(pilot))
        await pilot.pause()
        screens.append(screen_of(pilot.app) if pilot.app.is_running else "")
    return screens


def app_for(session):
    library = Library(session.store.path, list(BUNDLED), warn=print)
    library.store = session.store
    return QuizApp(session, library)


def drive(session, *steps):
    """The screen's text after each step: a key's name, or one of the functions above."""

    async def run():
        async with app_for(session).run_test(size=(80, 24), notifications=True) as pilot:
            return await perform(pilot, steps)

    return asyncio.run(run())


def test_a_typed_formula_from_unreadable_to_rated(sit):
    session = sit(cards=("17", "18"))
    screens = drive(session, typing("Beta(1 + rho, K\n"), typing(")"), "enter", "space", "ctrl+z")
    assert "Unreadable. A bracket is still open." in screens[0]
    assert "Read as  Beta(1 + ρ, k)" in screens[1] and "Right" not in screens[1]
    assert "✓ Right" in screens[2] and "▸ 3 Good 10m" in screens[2]
    assert "card_18" in screens[3]
    assert "card_17" in screens[4] and not session.answers


def test_steps_are_revealed_one_at_a_time_and_cannot_be_rated_early(sit):
    session = sit(cards=("4",))
    screens = drive(session, "space", "3", "space", "space", "2")
    assert "2 more to recall" in screens[1] and "Move there" not in screens[2] and "Move there" in screens[3]
    assert [answer.rating for answer in session.answers] == [Rating.HARD]


def test_the_mouse_alone_is_enough(sit):
    session = sit(cards=("1",))
    drive(session, clicking("Reveal"), clicking("Easy"))
    assert [answer.rating for answer in session.answers] == [Rating.EASY]
    choice = sit(cards=("38",), mode=Mode.CHOICE)
    assert "✓ Right" in drive(choice, clicking("all its parameters equal"))[0]


def test_text_is_never_markup(sit):
    text = r"[b]x[/b] [/d] [@click=app.quit] \[ $y"
    deck = Deck((Card(text, "1", text, topic=text, ideas=(text,), why=text),), "odd", "[/i]")
    screens = drive(sit(deck), "t", typing(text + "\n"), clicking("[ ]"), "escape", "t")
    assert screens[2].count("[b]x[/b] [/d]") == 6 and "[✓]" in screens[2] and "[/i]" in screens[2]
    assert text in screens[4]


def test_the_menu_sets_a_topic_an_exam_and_a_way_to_study(sit, store):
    steps = (
        "escape",
        "t",
        "down",
        "down",
        "enter",
        "e",
        typing("soon\n"),
        "ctrl+u",
        typing("2031-03-06\n"),
        "2",
        "space",
    )
    screens = drive(sit(), *steps)
    assert "year first" in screens[6] and "2031-03-06, in 3 days" in screens[8]
    assert "Slice sampling" in screens[10] and "4 Easy 2d" in screens[10]


def test_a_test_ends_by_itself_when_time_runs_out(sit, clock):
    async def wait(pilot):
        clock.wait(minutes=16)
        await pilot.pause(0.7)

    before, after = drive(sit(mode=Mode.TEST), "1", wait)
    assert "2 of 20 · 15:00 left" in before and "Time ran out." in after


def test_an_answer_that_cannot_be_saved_is_reported_and_its_card_stays(sit, history):
    async def break_the_store(pilot):
        with closing(sqlite3.connect(history)) as db:
            db.execute("DROP TABLE answers")

    session = sit()
    screens = drive(session, break_the_store, "space", "3")
    assert "Not saved" in screens[2] and "card_01" in screens[2]
    assert session.store.memories("bayes") == {}


def test_a_blank_answer_suggests_again_and_shows_a_stacked_formula(sit):
    [screen] = drive(sit(cards=("37",)), "enter")
    assert "▸ 1 Again" in screen and "─  ∑  |pⱼ − qⱼ|" in screen


def test_the_menu_switches_decks_and_starts_a_test_on_both(sit):
    screens = drive(sit(), "escape", "d", "down", "enter", "escape", "escape", "7")
    assert "34 cards" in screens[3] and "Monte Carlo standard error" in screens[4]
    assert "Bayesian computation + The exam's ideas" in screens[6]


def test_the_browser_searches_suspends_and_resets(sit, store):
    sit(cards=("17",)).rate(Rating.HARD)
    steps = ("escape", "b", "s", "slash", typing("jacobian\n"), "r", "r", "escape")
    screens = drive(sit(topics=("Data augmentation",)), *steps)
    assert "suspended" in screens[2] and "1 of 38" in screens[4] and "Hard (learn)" in screens[4]
    assert "Press r again" in screens[5] and "Reset" in screens[6] and store.memories("bayes") == {}
    assert "card_02" in screens[7]


def test_the_browser_adds_and_edits_cards_of_one_s_own(sit, library, saved):
    deck, _ = library.import_file(saved("towns.csv", "Capital of Peru?,Lima\n"))
    add = ("a", typing("Of Chad?"), "ctrl+s", "tab", typing("N'Djamena"), "escape", "ctrl+s")
    screens = drive(sit(deck), "escape", "b", "e", typing("The "), "ctrl+s", *add, "escape")
    assert "both a question and an answer" in screens[7] and "esc again" in screens[10]
    assert "The Capital of Peru?" in screens[-1] and "2 new" in screens[-1]
    edited, added = library.open("towns").cards
    assert edited.id == deck.cards[0].id and (added.question, added.back) == ("Of Chad?", "N'Djamena")


SCENES = {
    "formula": ({"cards": ("11",)}, [typing("ρ Γ(k)Γ(ρ+1)/Γ(k+ρ+1)\n")]),
    "prose_light": ({"cards": ("7",)}, ["d", "t", typing("Pick a point uniformly under the curve\n"), "a", "b"]),
    "choice_no_color": ({"cards": ("25",), "mode": Mode.CHOICE}, ["2"]),
    "test_results": ({"mode": Mode.TEST, "size": 3}, ["1", "1", "1"]),
    "stats": ({}, ["m", "s"]),
    "browser": ({}, ["m", "b", "slash", typing("wallenius\n")]),
    "help": ({}, ["question_mark"]),
}


@pytest.mark.parametrize("scene", SCENES)
def test_snapshot(snap_compare, sit, request, monkeypatch, scene):
    plan, steps = SCENES[scene]
    if scene == "stats":
        request.getfixturevalue("weeks_of_study")
    if scene.endswith("no_color"):
        monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(app_for(sit(**plan)), run_before=lambda pilot: perform(pilot, steps))
