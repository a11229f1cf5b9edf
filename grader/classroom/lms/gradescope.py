"""Gradescope: the zip from "Export Submissions", and the results.json that its autograders write."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import IO

import msgspec
import yaml
from msgspec import Struct

from grader.classroom.lms.exports import Download, HandIn, Tops, renamed, unclaimed
from grader.classroom.people.deadlines import Lateness
from grader.classroom.people.students import Student, slug
from grader.course.key import ExerciseKey, Key
from grader.course.outline import ItemOutline
from grader.errors import UserError
from grader.judging.results import ItemResult
from grader.text import one_line

METADATA = "submission_metadata.yml"
UNMARKED = "This needs a mark from your instructor."


def read_export(tops: Tops) -> Download | None:
    if METADATA not in tops or not (open_metadata := tops[METADATA][0].open):
        return None
    people: dict[str, dict[object, dict[object, str]]] = defaultdict(lambda: defaultdict(dict))
    times = {}
    try:
        with open_metadata() as stream:
            for path, value in _scalars(stream):
                if len(path) == 4 and path[1] == ":submitters":
                    people[str(path[0])][path[2]][path[3]] = one_line(value)
                elif path[1:] == [":created_at"]:
                    times[path[0]] = re.sub(r"\.\d+| (?=[-+Z])", "", value)
    except yaml.YAMLError as error:
        raise UserError(f"{METADATA} is damaged; export the submissions again. {error}") from error
    hand_ins = []
    for top, submitters in people.items():
        first = ""
        for fields in submitters.values():
            name, number, address = (fields.get(key, "") for key in (":name", ":sid", ":email"))
            student = _student(name, number, address, times.get(top, ""), top)
            student.works_with = first
            members = tops.get(top, [])
            inside = members if len(members) == 1 and members[0].path == top else renamed(members, "")
            hand_ins.append(HandIn(student, [] if first else inside))
            first = first or student.id
    return Download("Gradescope export", hand_ins, unclaimed(tops, {*people, METADATA}))


def _student(name: str, number: str, address: str, submitted: str, folder: str = "") -> Student:
    """The same in an export as in the autograder, so that an assignment file's names hold for both."""
    return Student(
        id=slug(name, number or address or folder),
        name=name,
        account=f"gradescope:{address or number or folder + name}",
        handles=[known for known in (number, address) if known],
        submitted=submitted,
        attempt=folder,
        number=number,
        email=address,
    )


class _User(Struct):
    name: str = ""
    email: str = ""
    sid: str | int | None = None


class _Metadata(Struct):
    created_at: str = ""
    users: list[_User] = []


def read_submitters(metadata: bytes) -> list[Student]:
    """Whose work an autograder has been given, and when, from its submission_metadata.json."""
    about = msgspec.json.decode(metadata, type=_Metadata)
    return [_student(user.name, str(user.sid or ""), user.email, about.created_at) for user in about.users]


def results_json(
    key: Key, verdicts: Mapping[str, ItemResult], notes: Iterable[str], lateness: Lateness, seconds: float
) -> bytes:
    """`verdicts` holds the items that the run had time for, by name."""
    tests = [_test(one, item, verdicts.get(item.name)) for one in key.exercises for item in one.outline.items]
    if lateness.share:
        # While any item's score is hidden, the penalty's size would give it away.
        is_hidden = any(test["visibility"] != "visible" for test in tests)
        earned = sum(verdict.score or 0 for verdict in verdicts.values())
        penalty = {"name": "Late penalty", "score": -round(earned * lateness.share, 2), "max_score": 0}
        tests.append(penalty | {"output": lateness.line, "visibility": "after_published" if is_hidden else "visible"})
    output = "\n".join(filter(None, [lateness.line, *notes]))
    results = {"execution_time": round(seconds), "output": output, "output_format": "text"}
    return msgspec.json.encode(results | {"stdout_visibility": "hidden", "tests": tests})


def _test(exercise: ExerciseKey, item: ItemOutline, verdict: ItemResult | None) -> dict[str, object]:
    """Students can resubmit, so they see no expected value, and no verdict on a question that they could guess at."""
    key = exercise.items[item.name]
    lines = [verdict.summary, verdict.diagnosis, *verdict.notes] if verdict else ["The time ran out before this item."]
    score = verdict.score if verdict else None
    if score is None:
        lines.append(UNMARKED)
    lines += [check.revealed() for check in key.checks]  # a question's test is hidden until grades are published
    name = f"{exercise.id}: {item.name}"
    return {
        "name": f"{name} (extra credit)" if item.extra else name,
        "score": score or 0,
        "max_score": 0 if item.extra else item.points,
        "status": "passed" if verdict and verdict.status == "passed" else "failed",
        "output": "\n".join(filter(None, lines)),
        "output_format": "text",
        "visibility": "after_published" if key.has_one_answer else "visible",
    }


def _scalars(stream: IO[bytes]) -> Iterator[tuple[list[object], str]]:
    """Each scalar in a YAML file, with the keys that lead to it.

    Gradescope's metadata holds every result of every attempt, which is too much to load whole.
    """
    path: list[object] = []  # per open collection: a list's index, a mapping's key, or None while awaiting a key
    for event in yaml.parse(stream, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif not path or not isinstance(event, yaml.NodeEvent):
            continue
        elif path[-1] is None:
            path[-1] = getattr(event, "value", "")
            continue
        elif isinstance(event, yaml.ScalarEvent):
            yield path, event.value
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
