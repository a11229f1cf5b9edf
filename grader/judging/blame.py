"""When a top-level statement did not run to its end, a failure that could follow from it is not called wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from grader.checks.failure import AnswerFailure
from grader.checks.function import failure_of
from grader.sandbox.wire import CodeFailure, Skipped
from grader.submission.reach import Reach
from grader.submission.source import SourceStatement
from grader.submission.submission import Submission

_ADVICE = 'If that is only an experiment, remove it, or in a script put it under `if __name__ == "__main__":`.'


def traced(failure: CodeFailure, skipped: Sequence[Skipped], submission: Submission) -> CodeFailure:
    """A missing name is traced back to the statement that should have made it, and so on to the first cause.

    Lines of the course's own files are left out.
    """
    frames, cause, candidates = list(failure.frames), failure, list(with_statements(skipped, submission))
    while cause.missing and (makers := [pair for pair in candidates if cause.missing in pair[1].binds]):
        candidates.remove(makers[-1])
        (path, _), cause = makers[-1][0].place, makers[-1][0].failure
        frames += cause.frames or [(path, makers[-1][1].line)]
    own = [frame for frame in frames if not (frame[0] in submission.files and submission.files[frame[0]].trusted)]
    is_traced = cause is not failure
    return msgspec.structs.replace(cause, frames=own, call=failure.call, state=failure.state, is_traced=is_traced)


def excused(failure: AnswerFailure, skipped: Sequence[Skipped], submission: Submission, reach: Reach) -> AnswerFailure:
    """The failure as it is, or restated if one of these statements could be why."""
    suspects = [
        (one, statement)
        for one, statement in with_statements(skipped, submission)
        if (one.is_cut and reach.holds_state) or reach.may_be_changed_by(one.place[0], statement)
    ]
    if not suspects or failure.status in ("timeout", "recorded"):
        return failure
    one, statement = max(suspects, key=lambda pair: pair[0].is_cut)
    first_cause = traced(one.failure, skipped, submission)
    cause = failure_of(first_cause, submission.line_at)
    where = f"line {statement.line} of {one.place[0]}"
    seen = f"Without it: {failure.summary}\n{failure.detail}".strip()
    if cause.status == "timeout":
        summary = f"It was too slow to judge: the statement at {where} was cut short, and the function may need it."
        detail = f"    {submission.line_at(one.place[0], statement.line)}\n{_ADVICE}\n{seen}"
        return AnswerFailure(summary, detail, "slow", "timeout")
    if failure.status == "error":  # its own error is the better lead
        return replace(failure, detail=f"{failure.detail}\nIt may need the statement at {where}. {cause.summary}")
    summary = f"It may need the statement at {where}, which failed. {cause.summary}"
    return replace(cause, summary=summary, detail=f"{cause.detail}\n{seen}")


def waited_for(skipped: Sequence[Skipped], submission: Submission) -> list[str]:
    """A note on the first of these statements that was cut short, so that the student knows why the check was slow."""
    cut = with_statements([one for one in skipped if one.is_cut], submission)
    places = [f"line {statement.line} of {one.place[0]}" for one, statement in cut]
    return [f"The check waited for the statement at {place}, and then cut it short. {_ADVICE}" for place in places[:1]]


def with_statements(skipped: Sequence[Skipped], submission: Submission) -> Iterable[tuple[Skipped, SourceStatement]]:
    """Each with its statement. A child's word is only a claim, so places that don't exist are dropped."""
    paths = {one.place[0] for one in skipped} & submission.files.keys()
    known = {(path, one.position): one for path in paths for one in submission.files[path].statements}
    return ((one, known[one.place]) for one in skipped if one.place in known)
