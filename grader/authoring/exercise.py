"""How an author describes an exercise."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from grader.authoring.builder import CheckBuilder
from grader.authoring.inputs.cases import Inputs
from grader.checks.barred import Barred
from grader.course.key import AnyCheck


@dataclass
class Spec:
    """A recipe for checks, which are built anew for each seed."""

    build: Callable[[CheckBuilder], Iterable[AnyCheck]]
    note: str = ""  # what the stub tells the student
    seconds_per_call: float = 0.0  # the least CPU time allowed for each…
    unit: str = "call"
    inputs: Sequence[Inputs] = ()  # whose ranges the stub states
    choose: "Callable[[CheckBuilder], Spec] | None" = None  # for a recipe that depends on what the reference is like


def barred(*names: str, reason: str) -> Barred:
    """Fail an answer that takes one of these names from a library. The stub shows `reason`, and so does the failure."""
    return Barred(list(names), reason)


@dataclass
class Item:
    """A function or a question. It earns its points only if it passes every check.

    Given `inputs`, or no recipe in `checks`, its first check is `like_reference(inputs)`.
    """

    name: str
    inputs: Inputs | None = None
    _: KW_ONLY
    points: float
    checks: Sequence[Spec | Barred] = ()
    effort: float = 1  # times the usual number of draws, or of cases if it is not random
    extra: bool = False
    too_simple: bool = False  # for the audit not to advise more than one mistake and one other correct way

    @property
    def specs(self) -> list[Spec]:
        from grader.authoring.specs.like_reference import like_reference  # which imports this module

        listed = [check for check in self.checks if isinstance(check, Spec)]
        return listed if listed and self.inputs is None else [like_reference(self.inputs), *listed]

    @property
    def bars(self) -> list[Barred]:
        return [check for check in self.checks if isinstance(check, Barred)]


@dataclass
class Exercise:
    """The items of one file that students fill in."""

    items: Sequence[Item]
    _: KW_ONLY
    points: float | None = None  # if it is given, the audit checks that the items add up to these two
    extra: float = 0
    hints: Sequence[str] = ()  # for the exercise as a whole
