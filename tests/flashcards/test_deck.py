from flashcards.marking.marker import check_formula, mark
from flashcards.maths.prose import typeset


def test_every_card_is_complete(deck):
    names = [f"card_{number:02}" for number in range(1, 39)]
    assert [card.id for card in deck.cards] == [card.exercise for card in deck.cards] == names
    for card in deck.cards:
        assert card.question and card.back and card.topic and card.why, card.id
        assert 2 <= len(card.ideas) <= 3, card.id
        assert len({card.option, *card.wrong}) == 4, card.id


def test_length_does_not_give_the_right_option_away(deck):
    longest = sum(len(card.option) > max(map(len, card.wrong)) for card in deck.cards)
    shortest = sum(len(card.option) < min(map(len, card.wrong)) for card in deck.cards)
    assert max(longest, shortest) <= len(deck.cards) // 3


def test_the_marker_agrees_with_what_formula_cards_show(deck):
    cards = [card for card in deck.cards if card.formula]
    assert {int(card.id[-2:]) for card in cards} >= {11, *range(13, 22), 25, 37}
    for card in cards:
        check_formula(card)
        assert mark(card, card.option).verdict == "right", card.id
        assert mark(card, typeset(card.option)).verdict == "right", card.id
        assert mark(card, typeset(card.answer.partition("\nHere")[0])).verdict == "right", card.id
        assert all(mark(card, option).verdict != "right" for option in card.wrong), card.id
