"""Give each function a process in the state that importing its file leaves, whatever other functions have done."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from grader.checks.function import failure_of
from grader.judging.blame import traced, with_statements
from grader.judging.patience import Patience
from grader.sandbox.limits import BRIEF_PATIENCE
from grader.sandbox.processes.loaded import LoadedProgram
from grader.sandbox.processes.runner import Runner
from grader.sandbox.program import Module, Place, Program
from grader.sandbox.wire import Load, Skipped
from grader.submission.submission import Submission

SCRIPT = "_course_script.py"
MAX_LOADS = 40  # for one function; each leaves out one more statement that ends the process
WORTH_RELOADING_SECONDS = 2.0


class SubmissionLoader:
    """Loads one submission's functions, and remembers which top-level statements are not worth waiting for again.

    `warm` lists the sets of slow imports that will be wanted.
    """

    def __init__(self, runner: Runner, submission: Submission, warm: Iterable[Iterable[str]] = ()) -> None:
        self.submission, self.patience = submission, Patience()
        self.warm = set(map(frozenset, warm))
        self._runner, self._is_first = runner, True
        self._slow: dict[Place, Skipped] = {}  # run only for a moment from now on
        self._fatal: dict[Place, Skipped] = {}  # left out from now on
        self._by_count: dict[str, bool] = {}  # whether each notebook runs in the order of its execution counts
        self._last: tuple[set[str], frozenset[str], LoadedProgram] | None = None

    def for_trials(self, edited: Submission, patience: Patience | None = None) -> "SubmissionLoader":
        """A loader for an edited copy. It knows what this one knows, and what it learns changes no verdict here."""
        loader = SubmissionLoader(self._runner, edited, self.warm)
        loader._is_first = False
        loader.patience = patience or Patience(self.patience.seconds)
        loader._slow, loader._fatal, loader._by_count = dict(self._slow), dict(self._fatal), dict(self._by_count)
        return loader

    def expect_slow(self, earlier: "SubmissionLoader") -> None:
        """Give only a moment to the statements that were too slow in an earlier save, wherever they now stand."""
        slow = with_statements(list(earlier._slow.values()), earlier.submission)
        known = {(one.place[0], statement.source): one for one, statement in slow}
        for path in {path for path, _ in known} & self.submission.files.keys():
            for statement in self.submission.files[path].statements:
                if one := known.get((path, statement.source)):
                    self._slow[path, statement.position] = replace(one, place=(path, statement.position))

    def start(self, entries: dict[str, str], warm: Iterable[str] = ()) -> LoadedProgram:
        """Load these functions, each from its file. Raises AnswerFailure if one of them does not come of it.

        A runner has one such program at a time, so this ends the use of the last.
        """
        submission = self.submission
        imports = frozenset(warm).union(*map(submission.warm, entries.values()))
        self.warm.add(imports)
        self._runner.begin(*self.warm, files=submission.scripts)
        program, identity = submission.program(entries.values()), set(entries.values())
        if self._is_first and all(module.is_tame for module in program.modules.values()):
            imports = imports.union(*self.warm)  # its child may then serve the whole submission
        last, self._last, self._is_first = self._last, None, False
        same = last and last[0] == identity and last[1] >= imports
        if last and same and last[2].resume(self._request(entries, program), self.patience.seconds):
            loaded = last[2]
        else:
            if last and last[2].was_lost:
                self.patience.waste(last[2].load_seconds)
            loaded = self._load_in_best_order(entries, program, imports)
        loaded.trace = lambda failure: traced(failure, loaded.skipped, submission)
        self._last = (identity, imports, loaded)
        if loaded.outcome.failure:
            loaded.last_failure = loaded.trace(loaded.outcome.failure)
            raise failure_of(loaded.last_failure, submission.line_at)
        return loaded

    @property
    def loaded(self) -> LoadedProgram | None:
        """What the last call of `start` loaded, even if it then raised."""
        return self._last[2] if self._last else None

    @property
    def given_up(self) -> list[Skipped]:
        """The statements that are no longer waited for, as each was when that was decided."""
        return [*self._slow.values(), *self._fatal.values()]

    def end_children(self) -> None:
        """Make sure that no process which has run so far is used again."""
        self._runner.begin()

    def reconsider(self, seconds: float) -> None:
        """Give another chance to the statements that were cut short after less than this."""
        for known in (self._slow, self._fatal):
            for place in [place for place, one in known.items() if one.is_cut and one.seconds < seconds]:
                del known[place]
                self._last = None

    def _load_in_best_order(self, entries: dict[str, str], program: Program, imports: frozenset[str]) -> LoadedProgram:
        """A notebook runs from top to bottom, unless the order in which its cells were run has fewer errors."""
        loaded = self._load(entries, program, imports)
        for path, module in program.modules.items():
            errors = _errors(loaded, path)
            in_order = self.submission.files[path].in_order_run
            if errors and path not in self._by_count and in_order(module.statements) != module.statements:
                self._by_count[path] = True
                loaded = self._load(entries, program, imports)
                if _errors(loaded, path) >= errors:
                    self._by_count[path] = False
                    loaded = self._load(entries, program, imports)
        return loaded

    def _load(self, entries: dict[str, str], program: Program, imports: frozenset[str]) -> LoadedProgram:
        for _ in range(MAX_LOADS):
            left_out = [one for place, one in self._fatal.items() if place[0] in program.modules]
            request = self._request(entries, program)
            loaded = LoadedProgram(self._runner, request, imports, self.patience.seconds)
            if not self._learn_from(loaded):
                break
        loaded.skipped += left_out
        return loaded

    def _learn_from(self, loaded: LoadedProgram) -> bool:
        """Note the statements that hung, crashed or ate the memory. Say whether to load again without them."""
        again, cut_seconds = False, 0.0
        for one in loaded.skipped:
            ate_memory = one.failure.error == "MemoryError"
            if (loaded.was_lost or ate_memory) and one.place not in self._fatal:
                self._fatal[one.place], again = one, True
            elif one.is_cut and one.place not in self._slow:
                self._slow[one.place] = one
                cut_seconds += one.seconds
            else:
                continue
            self.patience.waste(one.seconds if one.failure.kind != "crash" else 0)
        # What a long run of an endless loop has piled up should not weigh on the first function alone.
        return again or (
            cut_seconds > 2 * BRIEF_PATIENCE and loaded.load_seconds - cut_seconds < WORTH_RELOADING_SECONDS
        )

    def _request(self, entries: dict[str, str], program: Program) -> Load:
        if self._slow or self._fatal or self._by_count:
            modules = {path: self._adjusted(path, module) for path, module in program.modules.items()}
            program = replace(program, modules=modules)
        return Load(entries, program)

    def _adjusted(self, path: str, module: Module) -> Module:
        statements = [
            replace(one, brief=True) if (path, one.position) in self._slow else one
            for one in module.statements
            if (path, one.position) not in self._fatal
        ]
        in_order = self.submission.files[path].in_order_run(statements) if self._by_count.get(path) else statements
        return replace(module, statements=in_order)


def _errors(loaded: LoadedProgram, path: str) -> int:
    return sum(one.place[0] == path and not one.is_cut for one in loaded.skipped)


def load_text(runner: Runner, source: str, name: str) -> tuple[LoadedProgram, Callable[[str, int], str]]:
    """Load a function from one text, and return it with the way to quote that text's lines."""
    submission = Submission({"answer.py": source.encode()})
    return SubmissionLoader(runner, submission).start({name: "answer.py"}), submission.line_at


def with_script(runner: Runner, submission: Submission, script: str) -> SubmissionLoader:
    """A loader that can also start the functions of a script of the course's own, from the path SCRIPT.

    The script may import whatever is installed, and its lines are left out of tracebacks.
    """
    return SubmissionLoader(runner, submission.edited(SCRIPT, script, trusted=True))
