"""Grade one submission inside Gradescope's container, and write its results.json."""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.classroom.lms.gradescope import read_submitters, results_json
from grader.classroom.people.deadlines import Deadlines, Lateness
from grader.course.assignment import Assignment
from grader.course.key import decode_key
from grader.folders import write_atomically
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.sandbox.processes.child import Cancelled
from grader.sandbox.processes.runner import start_runner
from grader.submission.files import read_folder
from grader.submission.submission import Submission

SECONDS = 540  # Gradescope scores 0 at ten minutes, so stop before then and keep what has been earned


def main(root: Path) -> None:
    began = time.monotonic()
    secrets = [root / "source" / name for name in ("key", "whole_key", "references.json")]
    key, whole_key = decode_key(secrets[0].read_bytes()), decode_key(secrets[1].read_bytes())
    references = msgspec.json.decode(secrets[2].read_bytes(), type=dict[str, str])
    submission = Submission(read_folder(root / "submission"))
    graded: dict[str, ItemResult] = {}
    runner = start_runner(key.setup(confined=True))
    deadline = threading.Timer(SECONDS, runner.cancel)
    deadline.daemon = True
    deadline.start()
    with Judge(key, confined=True, runner=runner, secrets=secrets, references=references) as judge, suppress(Cancelled):
        judge.exercise_with = {name: one for one in whole_key.exercises for name in one.items}.get
        for exercise in judge.grade_each(submission):
            graded |= {item.name: item for item in exercise.items}
    results = results_json(key, graded, submission.notes, _lateness(root), time.monotonic() - began)
    write_atomically(root / "results" / "results.json", results)


def _lateness(root: Path) -> Lateness:
    """A group has one score, so it is as late as its least late member."""
    assignment = msgspec.json.decode((root / "source" / "assignment.json").read_bytes(), type=Assignment)
    if not assignment.late:
        return Lateness()
    students = read_submitters((root / "submission_metadata.json").read_bytes())
    each = (Deadlines(assignment, [student], everyone_is_listed=False).lateness(student) for student in students)
    return min(each, key=lambda lateness: lateness.share or 0, default=Lateness())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
