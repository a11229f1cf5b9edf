import re
from pathlib import Path

import pytest

from flashcards.library.bundled import BUNDLED, bundled_deck
from flashcards.marking.marker import check_formula, mark
from flashcards.maths.prose import typeset

EXAM = Path(__file__).parents[2] / "solutions" / "exam"
each_deck = pytest.mark.parametrize("cards", [bundled_deck(name).cards for name in BUNDLED], ids=list(BUNDLED))


def test_every_exercise_has_its_cards(deck):
    names = [f"card_{number:02}" for number in range(1, 39)]
    assert [card.id for card in deck.cards] == [card.exercise for card in deck.cards] == names
    assert {card.exercise for card in bundled_deck("exam").cards} == {path.stem for path in EXAM.glob("exam_*.py")}


@each_deck
def test_every_card_is_complete(cards):
    for card in cards:
        assert card.question and card.back and card.topic and card.why, card.id
        assert 2 <= len(card.ideas) <= 3, card.id
        assert len({card.option, *card.wrong}) == 4, card.id
        assert set(card.gives_away) <= {other.id for other in cards}, card.id


@each_deck
def test_no_tex_is_left_showing_and_display_formulas_fit_80_columns(cards):
    for card in cards:
        for text in (card.question, card.back, card.why, card.option, *card.wrong, *card.ideas):
            assert not re.search(r"\\|[_^]\{", typeset(text)), card.id
        assert typeset(card.back, 72) == typeset(card.back, 999), card.id


@each_deck
def test_length_does_not_give_the_right_option_away(cards):
    lengths = [[len(typeset(option)) for option in (card.option, *card.wrong)] for card in cards]
    longest = sum(right > max(wrong) for right, *wrong in lengths)
    shortest = sum(right < min(wrong) for right, *wrong in lengths)
    assert max(longest, shortest) <= len(cards) // 3


@each_deck
def test_the_marker_agrees_with_what_formula_cards_show(cards):
    typed = [card for card in cards if card.formula]
    assert len(typed) >= 13
    for card in typed:
        check_formula(card)
        assert [mark(card, text).verdict for text in (card.option, typeset(card.option))] == ["right"] * 2, card.id
        assert all(mark(card, option).verdict != "right" for option in card.wrong), card.id


def test_no_exam_card_shares_a_run_of_words_with_an_exercise():
    def runs(text):
        words = re.findall(r"[a-z]+", text.lower())
        return {tuple(words[at : at + 8]) for at in range(len(words) - 7)}

    exercises = set().union(*(runs(path.read_text("utf-8")) for path in EXAM.glob("exam_*.py")))
    for card in bundled_deck("exam").cards:
        assert not runs(typeset(" ".join([card.question, card.back, card.option, card.why]))) & exercises, card.id
