from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashcards.deck import Card, Deck
from flashcards.errors import QuizError
from flashcards.library.bundled import bundled_deck
from flashcards.memory.clock import span, study_day
from flashcards.memory.schedule import Rating
from flashcards.study.plan import Mode, Plan
from flashcards.study.session import Session
from flashcards.study.spacing import give_each_other_away, spaced


def finish(session, rating=Rating.EASY):
    seen = []
    while session.turn:
        seen.append(session.turn.card.id)
        session.rate(rating)
    return seen


def pick(session, *, right):
    turn = session.turn
    session.choose((turn.options.index(turn.card.option) + (not right)) % len(turn.options))


def test_new_cards_are_limited_by_the_day_and_not_by_the_sitting(sit, clock):
    assert len(finish(sit())) == 20
    assert sit().turn is None
    assert sit().summary() == ["Nothing is due.", "Next review in 8d.", "Held back by the daily limit: 18 new cards."]
    clock.wait(days=1)
    assert len(finish(sit())) == 18


def test_a_forgotten_card_returns_when_its_step_is_due(sit, clock):
    session = sit()
    session.rate(Rating.AGAIN)
    assert session.turn.card.id == "card_02"
    clock.wait(seconds=61)
    session.rate(Rating.GOOD)
    assert session.turn.card.id == "card_01"


@pytest.mark.parametrize("rating", Rating)
def test_a_button_gives_the_interval_that_it_shows(sit, store, clock, rating):
    finish(sit(new_per_day=1))
    clock.wait(days=9)
    store.set_exam("bayes", study_day(clock()) + 35)
    session = sit()
    promised = session.intervals()[rating]
    session.rate(rating)
    assert (
        span(store.memory("bayes", "card_01").wait(clock().timestamp(), study_day(clock()), session.exam)) == promised
    )


def test_before_a_near_exam_all_cards_are_introduced_and_seen_again(sit, store, clock):
    store.set_exam("bayes", study_day(clock()) + 2)
    assert len(finish(sit())) == 38
    clock.wait(days=1)
    assert len(finish(sit())) == 38


def test_undo_restores_the_schedule_and_the_card(sit, store, clock):
    finish(sit(new_per_day=3))
    clock.wait(days=10)
    before, session = store.memories("bayes"), sit(new_per_day=0)
    session.rate(Rating.AGAIN)
    session.rate(Rating.EASY)
    session.undo()
    session.undo()
    assert store.memories("bayes") == before
    assert finish(session) == ["card_01", "card_02", "card_04"]


def test_a_card_answered_in_another_quiz_is_skipped(sit):
    session = sit()
    sit(cards=("2",)).rate(Rating.EASY)
    session.rate(Rating.EASY)
    assert session.turn.card.id == "card_04"


def test_cramming_repeats_misses_and_leaves_the_schedule_alone(sit, store):
    finish(sit(new_per_day=8))
    before, session = store.memories("bayes"), sit(cram=True, topics=("Slice sampling",))
    missed = session.turn.card.id
    session.rate(Rating.AGAIN)
    assert finish(session)[3:] == [missed]
    assert store.memories("bayes") == before


def test_a_card_that_keeps_lapsing_becomes_a_leech(sit, clock):
    for _ in range(4):
        sit(cards=("5",)).rate(Rating.EASY)
        assert not sit().stats().leeches
        clock.wait(days=9)
        sit(cards=("5",)).rate(Rating.AGAIN)
    assert "forgotten 4 times" in sit(weak=True).turn.leech_warning
    stats = sit().stats()
    assert [card.id for card in stats.leeches] == ["card_05"]
    assert (stats.recalled, stats.reviewed, stats.streak, stats.forecast[0]) == (0, 4, 1, 1)


def test_an_unreadable_answer_suggests_no_rating(sit):
    turn = sit(cards=("17",)).turn
    turn.submit("Beta(")
    assert not turn.is_revealed
    turn.submit("Beta(")
    assert turn.is_revealed and turn.suggested is None


@pytest.mark.parametrize("card", ["1", "17"])
@pytest.mark.parametrize("typed", ["", " ", "no idea", "No idea?", "I don’t know.", "idk", "??", "sorry, I forgot"])
def test_giving_up_shows_the_answer_and_suggests_again(sit, card, typed):
    turn = sit(cards=(card,)).turn
    turn.submit(typed)
    assert turn.is_revealed and turn.suggested == Rating.AGAIN


def test_a_test_ends_on_time_and_its_misses_turn_weak(sit, store, clock):
    session = sit(mode=Mode.TEST, size=4, minutes=1)
    pick(session, right=True)
    missed = session.turn.card
    pick(session, right=False)
    clock.wait(seconds=61)
    pick(session, right=True)
    assert session.turn is None and not session.can_undo
    assert session.summary() == ["Score: 1 of 4 (25%)", "Time ran out."]
    assert [picked in card.wrong for card, picked in session.misses()] == [True, False, False]
    assert store.memories("bayes") == {}
    assert sit(weak=True).cards == [missed]


def test_cards_without_wrong_options_borrow_other_answers(sit):
    cards = tuple(Card(f"Double {n}?", str(n), str(2 * n)) for n in range(6))
    options = sit(Deck(cards, "sums"), mode=Mode.CHOICE, cards=("1",)).turn.options
    assert len(set(options)) == 4 and "2" in options
    with pytest.raises(QuizError, match="at least two cards"):
        sit(Deck(cards[:1], "sums"), mode=Mode.CHOICE)


@pytest.mark.parametrize("name", ["bayes", "exam"])
@pytest.mark.parametrize("a_day", [1, 20, 99])
def test_cards_that_give_each_other_away_are_not_introduced_back_to_back(sit, name, a_day):
    deck, order = bundled_deck(name), []
    for limit in range(a_day, len(deck.cards) + a_day, a_day):  # several sittings on one day
        order += map(deck.find, finish(sit(deck, new_per_day=limit)))
    assert sorted(card.id for card in order) == sorted(card.id for card in deck.cards)
    assert not [(a.id, b.id) for a, b in pairwise(order) if give_each_other_away(a, b)]


def test_which_cards_give_each_other_away(deck):
    assert give_each_other_away(deck.find("18"), deck.find("17"))
    assert give_each_other_away(Card("dog", "1", "Hund"), Card("Hund", "2", "dog"))
    assert not give_each_other_away(Card("One?", "1", "True"), Card("Two?", "2", "True"))


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from("abcd"), max_size=30), st.integers(0, 35))
def test_spacing_loses_no_card_and_repeats_none(notes, limit):
    cards = [Card(f"Q{at}", f"{note}#{at}", f"A{at}") for at, note in enumerate(notes)]
    order = spaced(cards, limit, [])
    assert len({card.id for card in order}) == len(order) == min(limit, len(cards))


def test_a_mock_test_on_two_decks_records_each_miss_in_its_own(deck, store, clock):
    exam = bundled_deck("exam")
    session = Session(deck, store, Plan(Mode.TEST, size=72), clock, [exam])
    while session.turn:
        pick(session, right=False)
    assert store.missed_last_time(deck.id) == {card.id for card in deck.cards}
    assert store.missed_last_time(exam.id) == {card.id for card in exam.cards}


def test_a_suspended_card_is_asked_only_by_name_and_keeps_its_schedule(sit, store, clock):
    finish(sit(new_per_day=1))
    before = store.memory("bayes", "card_01")
    store.suspend("bayes", "card_01", True)
    clock.wait(days=30)
    assert sit(new_per_day=0).turn is None and len(sit(cram=True).cards) == 37
    assert sit(cards=("1",)).turn and "1 suspended" in sit().stats().overview
    store.suspend("bayes", "card_01", False)
    assert sit().turn.memory == before


def test_a_reset_card_is_new_and_undo_does_not_bring_its_past_back(sit, store, clock):
    sit(cards=("1",)).rate(Rating.AGAIN)
    store.reset("bayes", "card_01", clock().timestamp(), study_day(clock()))
    session = sit()
    assert session.turn.memory is None and not sit(weak=True).cards
    session.rate(Rating.EASY)
    session.undo()
    assert store.memory("bayes", "card_01") is None
    assert [kind for _, _, kind in store.answers("bayes", "card_01")] == ["reset", "learn"]
