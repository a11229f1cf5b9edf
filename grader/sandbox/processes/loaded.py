"""A program that is loaded in a child: the judge asks it for batches of calls, on one core or on several."""

import threading
from collections.abc import Callable, Iterable, Sequence

from grader.sandbox.batches import AnyBatch, Batch
from grader.sandbox.limits import BASE_SECONDS, BRIEF_PATIENCE, PATIENCE, START_UP_SECONDS, Limit
from grader.sandbox.processes.child import Asker, Child, MachineFailure
from grader.sandbox.processes.runner import Runner
from grader.sandbox.program import Program
from grader.sandbox.wire import CodeFailure, Compare, Load, Remember, Reply, Request, Skipped

# A top level that takes longer than this is not run again for the next function, if the last one altered nothing.
WORTH_KEEPING_SECONDS = 0.1
_BOOKKEEPING = Limit(PATIENCE, PATIENCE)
# What running out of address space looks like, in Python and in the libraries.
_SIGNS_OF_NO_MEMORY = ("MemoryError", "ImportError", "OSError", "RuntimeError", "SystemError")


class LoadedProgram(Asker):
    """Runs the top level in a new child. `outcome` says how that went."""

    def __init__(self, runner: Runner, load: Load, warm: Iterable[str] = (), patience: float = PATIENCE) -> None:
        self._runner, self._load, self._warm = runner, load, set(warm)
        self._slot = 0
        self._helpers: dict[int, Child] = {}
        self.trace: Callable[[CodeFailure], CodeFailure] = lambda failure: failure  # restates each failure
        self._start(patience)
        self.is_kept = self.load_seconds > WORTH_KEEPING_SECONDS and runner.start_seconds > 0
        if self.alive and (self.is_kept or runner.cores > 1):
            self._child.exchange(Remember(libraries=self.is_kept), _BOOKKEEPING)
            if not self.alive:  # there was too much to remember
                self._start(patience)

    def _start(self, patience: float) -> None:
        self._child = self._runner.child(self._warm)
        self._child.user = self
        self._is_stateful = False
        self.skipped: list[Skipped] = []
        self.was_lost = False  # whether the student's code hung or ended a process
        self.outcome = self._begin(self._load, patience)
        self.load_seconds = self.outcome.seconds
        self._skipped_on_loading = [one.place for one in self.skipped]

    @property
    def alive(self) -> bool:
        return self._child.alive

    def resume(self, load: Load, patience: float) -> bool:
        """Turn to other functions of the same files, if that is quicker than loading again and just as good."""
        if not (self.is_kept and self._slot == 0 and self._child.user is self and self._is_as_loaded(self._child)):
            return False
        self._load, self._helpers, self._is_stateful = load, {}, False
        self.outcome = self._begin(load, patience)
        return True

    def ask(self, request: Request) -> Reply:
        self._is_stateful |= not isinstance(request, Batch)  # the helpers would not have seen it
        return self._ask(self._child, request)

    def ask_all(self, requests: Sequence[Request], on_reply: Callable[[int], None] = lambda done: None) -> list[Reply]:
        """The replies that asking in turn would give, up to and including the first failure.

        While the calls leave the student's modules as they were loaded, any child gives the same reply to a batch.
        So once the function has proved slow enough to repay starting more children, the batches are shared out.
        """
        replies: list[Reply] = []
        while len(replies) < len(requests) and not (replies and replies[-1].failure):
            rest = requests[len(replies) :]
            if self._may_spread(rest):
                replies += self._spread(rest, on_reply, len(replies))
            else:
                replies.append(self.ask(rest[0]))
                on_reply(len(replies))
        return replies

    def _begin(self, load: Load, patience: float) -> Reply:
        self.patience = self._reserve = patience
        self.give_up_after: float | None = None  # if set, the whole time limit of each request
        self.last_failure: CodeFailure | None = None
        self.stalls = 0  # requests that ran out of time or memory
        self._busy_seconds = 0.0
        return self._ask(self._child, load)

    def _ask(self, child: Child, request: Request) -> Reply:
        if not child.alive:
            return Reply(failure=CodeFailure("crash", "its process had already ended"))
        reply = child.exchange(request, self._limit(request))
        is_tame = not isinstance(request, Load) or all(one.is_tame for one in request.program.modules.values())
        child.is_tame &= is_tame and not reply.failure and not reply.skipped
        if child is self._child or not isinstance(request, Load):
            self.skipped += reply.skipped
        if isinstance(request, Batch):
            self._busy_seconds += reply.seconds
            self._reserve = max(0, self._reserve - max(0, reply.seconds - _allowance(request)))
        failures = filter(None, [reply.failure, *(one.failure for one in reply.skipped)])
        if child.short_of_memory and any(one.kind == "crash" or one.error in _SIGNS_OF_NO_MEMORY for one in failures):
            raise MachineFailure(
                "this machine allows a process less memory than the course does (see `ulimit -v` and `ulimit -d`)"
            )
        if reply.failure and not isinstance(request, Load) and not self.give_up_after:
            self.stalls += reply.failure.kind == "slow" or reply.failure.error == "MemoryError"
        self.was_lost |= not child.alive
        if reply.failure and not isinstance(request, Load):
            self.last_failure = reply.failure = self.trace(reply.failure)
        return reply

    def _limit(self, request: Request) -> Limit:
        if isinstance(request, Load):
            return Limit(START_UP_SECONDS, self.patience)
        if self.give_up_after or not isinstance(request, Batch):
            return Limit(self.give_up_after or self.patience, self.give_up_after or self.patience)
        share = request.seconds_per_call if self.patience > BRIEF_PATIENCE else 0
        return Limit(_allowance(request) + self._reserve, share + self.patience)

    def _may_spread(self, requests: Sequence[Request]) -> bool:
        if self._runner.cores < 2 or len(requests) < 2 or self._is_stateful:
            return False
        if self._busy_seconds < 2 * (self._runner.start_seconds + self.load_seconds):
            return False
        self._is_stateful = not all(isinstance(one, Batch) for one in requests) or not self._is_as_loaded(self._child)
        return not self._is_stateful

    def _is_as_loaded(self, child: Child) -> bool:
        reply = child.exchange(Compare(), _BOOKKEEPING) if child.alive else None
        return reply is not None and not reply.failure and not reply.altered

    def _spread(self, requests: Sequence[Request], on_reply: Callable[[int], None], done: int) -> list[Reply]:
        """Share out batches until one fails or alters its child. That child then carries on alone."""
        replies: dict[int, Reply] = {}
        stops: dict[int, tuple[int, Child]] = {}  # by batch, the slot and the child that stopped there
        errors: list[BaseException] = []
        waiting = iter(enumerate(requests))

        def work(slot: int) -> None:
            try:
                child = self._child if slot == self._slot else self._helper(slot)
                while child and not (stops or errors) and (task := next(waiting, None)):
                    index, request = task
                    replies[index] = self._ask(child, request)
                    if replies[index].failure or not self._is_as_loaded(child):
                        stops[index] = (slot, child)
                    if slot == self._slot:
                        on_reply(done + len(replies))
            except BaseException as error:
                errors.append(error)

        slots = [slot for slot in range(min(self._runner.cores, len(requests))) if slot != self._slot]
        threads = [threading.Thread(target=work, args=[slot], daemon=True) for slot in slots]
        for thread in threads:
            thread.start()
        work(self._slot)
        for thread in threads:
            thread.join()
        if errors:
            raise errors[0]
        if stops:
            (self._slot, self._child), self._is_stateful = stops[min(stops)], True
        return [replies[index] for index in range(min(stops) + 1 if stops else len(requests))]

    def _helper(self, slot: int) -> Child | None:
        """Another child in the state that the first was loaded in, if one can be had."""
        if slot not in self._helpers:
            child = self._runner.child(self._warm, slot)
            reply = self._ask(child, self._load)
            if reply.failure or [one.place for one in reply.skipped] != self._skipped_on_loading:
                return None
            child.exchange(Remember(libraries=False), _BOOKKEEPING)
            self._helpers[slot] = child
        return self._helpers[slot]


def _allowance(batch: Batch) -> float:
    return BASE_SECONDS + batch.seconds_per_call * batch.calls


def run_trial(runner: Runner, source: str, batch: AnyBatch, warm: Iterable[str] = ()) -> Reply:
    """Run a batch on a function of our own, to see what a child can do."""
    runner.begin(warm := set(warm))
    try:
        loaded = LoadedProgram(runner, Load({batch.function: "trial.py"}, Program.of("trial.py", source)), warm)
        if loaded.skipped:
            return Reply(failure=loaded.skipped[0].failure)
        return loaded.outcome if loaded.outcome.failure else loaded.ask(batch)
    finally:
        runner.release()
