import pytest

from flashcards.deck import Card, Deck
from flashcards.errors import QuizError
from flashcards.memory.clock import span, study_day
from flashcards.memory.schedule import Rating
from flashcards.study.plan import Mode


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
