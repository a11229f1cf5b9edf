"""The files that scripts and spreadsheets read: grades.csv and results/ID.json."""

import msgspec

from grader.classroom.tables import as_text
from grader.judging.results import Result
from grader.reports.html import points
from grader.reports.standing import Standing

COLUMNS = (
    *("student", "name", "score", "max_score", "extra_credit", "status", "late", "submitted", "notes"),
    *("late_penalty", "roster_id", "email"),
)


def grades_header(blank: Result) -> list[str]:
    return [*COLUMNS, *(f"{unit} total" for unit in blank.units), *(exercise.id for exercise in blank.exercises)]


def grades_row(standing: Standing, blank: Result) -> list[str]:
    """`score` is after the late penalty, and the scores of the units and exercises are before it."""
    result = standing.result if standing.grade is not None else None
    parts = [*result.units.values(), *result.exercises] if result else []
    return [
        *map(as_text, (standing.id, standing.name)),
        *map(points, (standing.grade, blank.max_score, standing.extra_credit if result else None)),
        standing.status,
        "late" if standing.late else "",
        *map(as_text, (standing.submitted, " ".join([*standing.concerns, standing.comment]).strip())),
        points(standing.penalty or None),
        *map(as_text, (standing.number, standing.email)),
        *([points(part.score) for part in parts] or [""] * (len(blank.units) + len(blank.exercises))),
    ]


def result_json(standing: Standing, blank: Result) -> bytes:
    """This file is the instructor's, so it holds everything, whether or not the answers are released."""
    about = {
        "student": standing.id,
        "name": standing.name,
        "roster_id": standing.number,
        "email": standing.email,
        "status": standing.status,
        "grade": standing.grade,
        "late": standing.late,
        "late_penalty": standing.penalty,
        "lateness": standing.lateness,
        "needs_a_look": standing.concerns,
        "comment": standing.comment,
        "similar_to": standing.similar_to,
    }
    result = msgspec.structs.asdict(standing.result or blank)
    if standing.result is None:
        result |= {"score": standing.grade, "units": {}, "exercises": []}
    return msgspec.json.format(msgspec.json.encode(about | result), indent=1)
