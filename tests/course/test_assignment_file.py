"""The assignment file, as people type it."""

import re
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.assignment import LateRule
from grader.course.assignment_file import read_assignment
from grader.course.course import Course
from grader.errors import UserError

START = 'exercises = ["q_load"]\ndue = "2027-02-01 23:59"\n'


@pytest.fixture
def read(tmp_path, queues):
    def read(content):
        path = tmp_path / "week.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_assignment(path, Course.open(queues))

    return read


def test_a_new_file_works_as_it_is_and_with_every_setting_uncommented(bayeslings, queues, tmp_path, read):
    arguments = ["course", "assignment", tmp_path / "new", "--only", "q_load", "--title", 'A "θ"', "--course", queues]
    assert bayeslings(*arguments).returncode == 0
    text = (tmp_path / "new.toml").read_text("utf-8")
    plain = read(text)
    assert (plain.title, plain.exercises, plain.late, plain.arrangements) == ('A "θ"', ["q_load"], None, [])
    full = read(re.sub(r'(?m)^# (?=\[\w+\]$|[\w"]+ = )', "", text))
    assert full.late == LateRule(0.1, timedelta(minutes=15), 0.5) and len(full.arrangements) == 6
    assert full.explanation_shares == {"q_load": 0.25} and full.dropped
    assert "exists already" in bayeslings(*arguments).stderr


def test_an_exercises_points_are_shared_among_the_items_that_are_left(read):
    assignment = read(START + 'drop = "total_cost"\n[points]\nq_load = 28')
    assert assignment.points == {"mean_in_line": 20, "when_overloaded": 8}


@pytest.mark.parametrize(
    "due",
    [
        *("2027-02-01", '"2027-02-01"', "2027-02-01T23:59:00", '\xa0"2027/02/01 23:59"', '" 2027-02-01 23:59 "'),
        *('"2027-2-1 11:59 PM"', '"Feb 1, 2027 at 11:59pm"', '"1 February 2027"'),
    ],
)
def test_a_due_time_may_be_written_in_several_ways(read, due):
    assert read(f'Exercises = "Q load"\nDUE = {due}').due == datetime(2027, 2, 1, 23, 59)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_however_it_was_saved(read, encoding):
    assert read(f'title = "Zoë\'s week"\n{START}'.replace("\n", "\r\n").encode(encoding)).title == "Zoë's week"


def test_an_extension_keeps_the_time_of_day_when_the_clocks_change(read):
    text = 'exercises = "q_load"\ndue = "2027-03-13 23:59"\ntimezone = "America/New_York"\n[extensions]\na = "1 day"'
    assert read(text).arrangements[0].due.isoformat() == "2027-03-14T23:59:00-04:00"


@pytest.mark.parametrize(
    ("text", "line", "complaint"),
    [
        ('exercises = [\n"q_load",\n# "q_lod"\n"q_lod",\n]', 4, "Did you mean q_load"),
        (START + 'titel = "x"', 3, "Did you mean title"),
        (START + 'drop = ["total_costs"]', 3, "Did you mean total_cost"),
        (START + 'drop = ["q_load"]', 1, "no exercise to do"),
        (START + 'drop = ["q_pair"]', 3, "no item or exercise called q_pair"),
        (START + "[points]\ntotal_cost = -1", 4, "0 or more"),
        (START + "[points]\ntotal_cost = true", 4, "a number of points"),
        (START + "[points]\nq_load = 5\ntotal_cost = 1", 5, "an earlier line"),
        (START + "[points]\nq_load = 0", 3, "worth no points"),
        (START + "[late]\nper_day = 10", 4, "a share from"),
        (START + "[late]\nper_day = 1", 4, "1% or 100%"),
        (START + "[late]\nper_day = 10%", 4, "straight quotes"),
        (START + '[late]\nper_day = "10%"\ngrace = 15', 5, "with its unit"),
        (START + '[late]\nper_day = "10%"\ntitle = "x"', 5, "Move it above"),
        (START + '[late]\ncap = "10%"', 3, "per_day"),
        ('exercises = "q_load"\n[late]\nper_day = "10%"', 2, "needs a due time"),
        ('exercises = "q_load"\ndue = "01/02/2027"', 2, "the year first"),
        ('exercises = "q_load"\ndue = "2027-13-02"', 2, "the year first"),
        ('exercises = "q_load"\ndue = "2027-02-01 23:59 CST"', 2, "the year first"),
        (START + 'timezone = "Pacific"', 3, "no time zone"),
        (START + '[extensions]\nann = "1 day"\nbob = "2027-01-01"', 5, "before the assignment is due"),
        (START + '[extensions]\nann.doe = "1 day"', 4, "with dots in quotes"),
        (START + "[extensions]\nann = 2", 4, '"2 days"'),
        (START + "format = 2", 3, "Upgrade"),
    ],
)
def test_a_bad_setting_is_named_by_its_line(read, text, line, complaint):
    with pytest.raises(UserError, match=rf"week.toml, line {line}: .*{re.escape(complaint)}"):
        read(text)


@settings(derandomize=True, database=None)
@given(st.floats(0, 1), st.floats(0, 1), st.integers(0, 3000), st.integers(-(10**5), 10**5), st.integers(0, 10**5))
def test_being_later_never_costs_less_nor_more_than_the_cap(per_day, cap, grace, minutes, more):
    rule = LateRule(per_day, timedelta(minutes=grace), cap)
    first, second = (rule.share(rule.days(timedelta(minutes=late))) for late in (minutes, minutes + more))
    assert 0 <= first <= second <= cap and (first == 0 or minutes > grace)
