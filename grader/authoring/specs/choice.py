"""The recipe for a question."""

import inspect
import re
from collections.abc import Iterator

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Inputs
from grader.checks.choice import Choice
from grader.errors import UserError

SECONDS = 5.0
NOTE = 'Return the letter of your choice, as in: return "a".'
_OPTION = re.compile(r"^([a-h])\) (.*(?:\n +\S.*)*)", re.MULTILINE)


def choice(facts: Inputs | None = None, /, **feedback: str) -> Spec:
    """The right letter is the one that the reference returns. Each keyword says what is wrong with that letter.

    A conclusion about the course's data takes the data as `facts`, and its reference works the letter out.
    """

    def build(builder: CheckBuilder) -> Iterator[Choice]:
        case = facts.pinned[0] if facts else {}
        text = inspect.getdoc(builder.reference) or ""
        options, question = dict(_OPTION.findall(text)), _OPTION.split(text)[0].strip()
        right = builder.call(builder.reference, case)
        if right not in options or set(options) - {right} - set(feedback):
            name = builder.reference.__name__
            raise UserError(
                f"`{name}` must list options as `a) …`, return one's letter, and have feedback for the rest"
            )
        yield Choice(
            seconds_per_call=SECONDS,
            case=builder.pack(case),
            question=question,
            options=options,
            right=right,
            feedback=feedback,
        )

    return Spec(build, NOTE)
