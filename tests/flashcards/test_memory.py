import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import fsrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashcards.errors import QuizError
from flashcards.memory.clock import parse_exam, study_day
from flashcards.memory.schedule import Rating, review
from flashcards.memory.store import Store

HISTORIES = st.lists(st.tuples(st.sampled_from(Rating), st.integers(0, 40)), min_size=1, max_size=12)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@quick
@given(HISTORIES)
def test_the_schedule_is_the_library_s_when_answers_are_whole_days_apart(answers):
    now, memory = datetime(2031, 1, 1, 12, tzinfo=UTC), None
    card, scheduler = fsrs.Card(card_id=1), fsrs.Scheduler(enable_fuzzing=False)
    for rating, gap in answers:
        now += timedelta(days=gap)
        card, _ = scheduler.review_card(card, fsrs.Rating(rating), now)
        memory = review(memory, rating, now.timestamp(), study_day(now))
        assert (memory.stability, memory.difficulty, memory.due_at) == (
            card.stability,
            card.difficulty,
            card.due.timestamp(),
        )


@quick
@given(HISTORIES, st.integers(2, 60))
def test_an_exam_brings_every_card_back_before_it(answers, days_ahead):
    day, memory = 0, None
    for rating, gap in answers:
        day += gap
        memory = review(memory, rating, day * 86400, day)
    assert memory.due(day + days_ahead) == min(memory.due(None), day + days_ahead - 1)
    assert memory.due(day + 1) == memory.due(None)  # seen on the eve already


@pytest.mark.parametrize("date", ["2031-03-30", "2031-07-10", "2031-10-26"])  # clocks go forward; summer; back
def test_the_day_turns_at_four_on_the_wall_clock(clock, date):
    clock.set(f"{date} 03:59")
    before = study_day(clock())
    clock.wait(minutes=1)
    assert study_day(clock()) == before + 1 == datetime.fromisoformat(date).toordinal()


def test_a_night_s_sleep_counts_as_a_day_though_it_is_not_24_hours(sit, clock, store):
    clock.set("2031-07-10 23:00")
    sit(cards=("1",)).rate(Rating.EASY)
    clock.set("2031-07-18 03:59")
    assert sit(new_per_day=0).turn is None
    clock.set("2031-07-18 04:00")
    assert sit(new_per_day=0).turn.card.id == "card_01"


def test_flying_west_over_the_date_line_never_turns_a_card_s_history_back(sit, clock, store):
    clock.set("2031-07-11 09:00", "Pacific/Auckland")
    sit(cards=("1",)).rate(Rating.GOOD)
    before = store.memory("bayes", "card_01")
    clock.set("2031-07-10 20:00", "Pacific/Honolulu")
    sit(new_per_day=0).rate(Rating.GOOD)
    after = store.memory("bayes", "card_01")
    assert after.last_day == before.last_day < after.due_day


def test_exam_dates(clock):
    assert parse_exam("2031/3/9", clock()) == datetime(2031, 3, 9).toordinal()
    assert parse_exam("None", clock()) is None
    for text, cause in (("03/04/2031", "year first"), ("2031-03-02", "has passed")):
        with pytest.raises(QuizError, match=cause):
            parse_exam(text, clock())


def test_undo_keeps_what_another_quiz_answered_since(store, history):
    mine = store.record("d", "c", Rating.AGAIN, 0, 0, practice=False)
    with closing(Store(history)) as other:
        other.record("d", "c", Rating.EASY, 60, 0, practice=False)
    store.forget("d", "c", mine)
    assert store.memory("d", "c") == review(None, Rating.EASY, 60, 0)


def scribble(data):
    return data[:4096] + b"\xff" * 4096 + data[8192:]


@pytest.mark.parametrize("damage", [lambda _: b"x", lambda _: b"notes " * 999, lambda data: data[:-4096], scribble])
def test_a_damaged_store_is_reported_and_left_as_it_is(store, history, damage):
    store.record("d", "c", Rating.GOOD, 0, 0, practice=False)
    store.close()
    history.write_bytes(damaged := damage(history.read_bytes()))
    with pytest.raises(QuizError, match="is damaged"):
        Store(history)
    assert history.read_bytes() == damaged


def test_a_newer_store_is_refused(store, history):
    with closing(sqlite3.connect(history)) as db:
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(QuizError, match="newer Bayeslings"):
        Store(history)


def start_quiz():
    command = [sys.executable, "-u", "-m", "grader", "quiz", "--plain", "--topic", "slice"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def saved(history):
    with closing(Store(history)) as store:
        return sum(total for _, total, _, _ in store.daily_counts("bayes"))


def test_a_kill_loses_at_most_the_answer_in_hand(history):
    with start_quiz() as quiz:
        quiz.stdin.write("\n1\n" * 500)
        quiz.stdin.flush()
        questions = (line for line in quiz.stdout if line.startswith("Question"))
        shown = len([next(questions) for _ in range(12)])
        quiz.kill()
        shown += len(list(questions))
    assert shown - 1 <= saved(history) <= shown


def test_two_quizzes_at_once_lose_nothing(history):
    quizzes = [start_quiz(), start_quiz()]
    for quiz in quizzes:
        quiz.stdin.write("\n1\n" * 25)
        quiz.stdin.flush()
    for quiz in quizzes:
        assert "25 answers" in quiz.communicate()[0]
    assert saved(history) == 50
