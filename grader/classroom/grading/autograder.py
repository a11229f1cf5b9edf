"""Grade one submission inside Gradescope's container, and write its results.json."""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.course.key import ExerciseKey, decode_key
from grader.folders import write_atomically
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.sandbox.processes.child import Cancelled
from grader.sandbox.processes.runner import start_runner
from grader.submission.submission import Submission, read_folder

SECONDS = 540  # Gradescope scores 0 at ten minutes, so stop before then and keep what has been earned
UNMARKED = "This needs a mark from your instructor."


def main(root: Path) -> None:
    began = time.monotonic()
    key = decode_key((root / "source" / "key").read_bytes())
    submission = Submission(read_folder(root / "submission"))
    graded: dict[str, ItemResult] = {}
    runner = start_runner(key.setup(confined=True))
    deadline = threading.Timer(SECONDS, runner.cancel)
    deadline.daemon = True
    deadline.start()
    with Judge(key, confined=True, runner=runner, secrets=[root / "source" / "key"]) as judge, suppress(Cancelled):
        for exercise in judge.grade_each(submission):
            graded |= {item.name: item for item in exercise.items}
    results = {
        "execution_time": round(time.monotonic() - began),
        "output": "\n".join(submission.notes),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test(one, name, graded.get(name)) for one in key.exercises for name in one.items],
    }
    write_atomically(root / "results" / "results.json", msgspec.json.encode(results))


def _test(exercise: ExerciseKey, name: str, result: ItemResult | None) -> dict[str, object]:
    """Students can resubmit, so they see no expected value, and no verdict on a question that they could guess at."""
    [item] = [item for item in exercise.outline.items if item.name == name]
    lines = [result.summary, result.diagnosis, *result.notes] if result else ["The time ran out before this item."]
    score = result.score if result else None
    return {
        "name": f"{exercise.id}: {name}{' (extra credit)' * item.extra}",
        "score": score or 0,
        "max_score": 0 if item.extra else item.points,
        "status": "passed" if result and result.status == "passed" else "failed",
        "output": "\n".join(filter(None, [*lines, UNMARKED * (score is None)])),
        "output_format": "text",
        "visibility": "after_published" if exercise.items[name].is_question else "visible",
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
