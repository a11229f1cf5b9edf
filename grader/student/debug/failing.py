"""Judge a function, and find the call on which it fails."""

import difflib
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from grader.course.cache import load_key, load_outlines
from grader.course.course import Course
from grader.course.outline import Outline
from grader.errors import UserError
from grader.feedback.failed import FailedItem
from grader.feedback.replay import replay
from grader.judging.judge import Judge
from grader.judging.results import ItemResult
from grader.student.debug.script import CallScript
from grader.submission.files import read_folder
from grader.submission.submission import Submission

MAX_SEEDS = 5000


def find_failing_call(
    course: Course, folder: Path, name: str, seed: int | None
) -> tuple[list[ItemResult], CallScript | None]:
    """The result of the first function of this name or exercise to fail on a call, and that call.

    If none does, the results of them all.
    """
    outline = _outline(course, name)
    key = load_key(course, course.settings.public_seed if seed is None else seed, [outline.id])
    submission, results = Submission(read_folder(folder)), []
    with Judge(key) as judge:
        for item in outline.items:
            if sys.stderr.isatty():
                click.echo(f"Checking {item.name}...", err=True)
            key.exercises[0].outline = replace(outline, items=[item], written=None)
            results.append(judge.grade(submission).exercises[0].items[0])
            failed = judge.failed.get(item.name)
            if failed and not results[-1].settled and (script := _script(failed, course, folder)):
                return [replace(results[-1], printed="")], script
    return results, None


def _outline(course: Course, name: str) -> Outline:
    """The exercise that is meant, with only the function that is named, if one is."""
    outlines = load_outlines(course)
    functions = {item.name: replace(one, items=[item]) for one in outlines for item in one.items}
    if outline := functions.get(name.removesuffix("()")):
        return outline
    try:
        [id] = course.select([name])
    except (UserError, ValueError):
        advice = "".join(f" Did you mean `{close}`?" for close in difflib.get_close_matches(name, functions, n=1))
        raise UserError(f"{name!r} is not a function that an exercise asks for, nor one exercise.{advice}") from None
    return next(one for one in outlines if one.id == id)


def _script(failed: FailedItem, course: Course, folder: Path) -> CallScript | None:
    if not (call := failed.failure.call):
        return None
    is_chancy = failed.key.is_random and failed.failure.status != "timeout"
    again = replay(failed, failed.start(None), call, MAX_SEEDS) if is_chancy else None
    file = folder / failed.path
    folders = [file.parent, folder, *((folder / path).parent for path in failed.submission.files)]
    if not (folder / "givens.py").is_file():
        folders.append(course.exercises)
    item, seed = failed.item, again.seed if again else 0
    return CallScript(item.name, item.parameters, call, seed, file, failed.code.text, list(dict.fromkeys(folders)))
