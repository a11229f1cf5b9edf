"""A new assignment file, with every setting that is not needed shown as a comment."""

import json
from collections.abc import Sequence

from grader.course.assignment_file import FORMAT
from grader.course.outline import Outline
from grader.text import one_line

TEMPLATE = """\
# An assignment. Give this file to --assignment in `course edition`, `course gradescope` and `grade`.
# To use a setting, remove the "# " before it, and before its [section]. Students never get this file.
format = {format}
title = {title}
exercises = [
{exercises}
]

# Items or exercises that count for nobody.
# drop = ["{item}"]

# The share of an exercise's points that its written explanation carries. You mark those with `bayeslings mark`.
# explanation_share = "25%"

# Its column in a Canvas gradebook, if that is not called by the title.
# column = "Homework 1"

# Put the year first, or name the month. With no time zone, every time is that of the machine that grades.
# due = "2027-02-01 23:59"
# timezone = "America/Los_Angeles"

# Students for whom it doesn't count. Name a student by ID, name, number, login or address.
# excused = ["student_01"]

# New points for an item, or for an exercise, whose items then share them as they did before.
# [points]
{points}

# Each day begun since the due time costs a share of the score, up to the cap. Within the grace period it costs nothing.
# [late]
# per_day = "10%"
# grace = "15 minutes"
# cap = "50%"
# waived = ["student_02"]

# A student's own due time, or how much later it is.
# [extensions]
# "student_03" = "2027-02-04 12:00"
# "student_04" = "2 days"

# When late work came in, or how late it was, for downloads that don't say: Canvas's, and plain folders.
# [handed_in]
# "student_05" = "2027-02-02 09:30"
# "student_06" = "3 days"
"""


def assignment_template(title: str, outlines: Sequence[Outline]) -> str:
    items = [item for outline in outlines for item in outline.items]
    return TEMPLATE.format(
        format=FORMAT,
        title=json.dumps(one_line(title), ensure_ascii=False),  # a JSON string is a TOML string too
        exercises="\n".join(f'    "{outline.id}",  # {one_line(outline.title)}' for outline in outlines),
        item=items[-1].name,
        points="\n".join(f"# {item.name} = {item.points:g}" for item in items),
    )
