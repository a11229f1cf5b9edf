"""Make the failing call again, by itself."""

from dataclasses import dataclass

import numpy as np

from grader.checks.failure import Call, WrongDraws
from grader.feedback.failed import FailedItem
from grader.sandbox.batches import AnyBatch, Calls, Chains, Repeats, ResultKind
from grader.sandbox.processes.child import Asker
from grader.sandbox.wire import Reply

SECONDS = 1.0  # of CPU, for trying seeds


@dataclass(frozen=True)
class Replay:
    seed: int  # of `rng`
    reply: Reply


def batch_for(failed: FailedItem, call: Call, seed: int) -> AnyBatch:
    """The request for one call."""
    assert failed.check is not None
    check, name = failed.key.checks[failed.check], failed.item.name
    seconds = check.seconds_per_call * (call.size or 1)
    if call.state is not None:
        return Chains(call.case, [list(call.state)], 1, False, function=name, seed=seed, seconds_per_call=seconds)
    if call.size is not None:
        return Repeats(call.case, 1, call.size, function=name, seed=seed, seconds_per_call=seconds)
    reading: ResultKind = "plot" if check.needs_axes else "text" if check.is_question else "numbers"
    return Calls([call.case], reading, function=name, seed=seed, seconds_per_call=seconds)


def replay(failed: FailedItem, child: Asker, call: Call, tries: int) -> Replay | None:
    """The call, with a seed on which it fails as it did. A random function may do so on only a few."""
    spent = 0.0
    for seed in range(tries):
        reply = child.ask(batch_for(failed, call, seed))
        if _fails_alike(failed, reply):
            return Replay(seed, reply)
        if (spent := spent + reply.seconds) > SECONDS or not child.alive:
            break
    return None


def _fails_alike(failed: FailedItem, reply: Reply) -> bool:
    raised, evidence = failed.failure.raised, failed.failure.evidence
    if raised and raised.kind == "returned":
        return bool(reply.failure) or not all(output.shapes for output in reply.outputs)
    if raised:
        return bool(reply.failure and (reply.failure.kind, reply.failure.frames) == (raised.kind, raised.frames)) or (
            raised.kind == "slow" and bool(reply.failure)
        )
    if isinstance(evidence, WrongDraws) and evidence.evidence is None:  # one result could not occur
        impossible = evidence.draws[evidence.view.law.impossible(evidence.view.of(evidence.draws))]
        numbers = np.frombuffer(b"".join(output.data for output in reply.outputs))
        if numbers.size and numbers.size % evidence.draws[0].size == 0 and impossible.size:
            draws = numbers.reshape(-1, *evidence.draws.shape[1:])
            with np.errstate(all="ignore"):
                return bool(evidence.view.law.impossible(evidence.view.of(draws)).any())
    return True  # no one call is to blame for a wrong law
