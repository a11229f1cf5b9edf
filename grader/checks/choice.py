"""A question: a function that returns the letter of one of the options in its docstring."""

from typing import ClassVar

from msgspec import structs

from grader.checks.check import Check
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.text import printable


class Choice(Check, kw_only=True):
    is_question: ClassVar[bool] = True

    case: bytes
    question: str
    options: dict[str, str]
    right: str | None  # None in an edition that withholds it
    feedback: dict[str, str]

    def every_case(self) -> list[bytes]:
        return [self.case]

    def withheld(self) -> Check:
        return structs.replace(self, right=None, feedback={})

    def revealed(self) -> str:
        options = [f"({letter}) {' '.join(text.split())}" for letter, text in self.options.items()]
        return "\n".join([self.question, *options, f"The right option is ({self.right})."])

    def judge(self, function: StudentFunction) -> None:
        said = function.call([self.case], "text")[0].text or ""
        letter = self.letter(said)
        if letter is None:
            letters = ", ".join(f'"{letter}"' for letter in self.options)
            raise AnswerFailure(
                f"It returned {printable(said[:80])!r}, which is not an option. Return one of {letters}."
            )
        if self.right is None:
            raise AnswerFailure(
                f"Your answer, ({letter}), is recorded. Your instructor's run will mark it.", status="recorded"
            )
        if letter != self.right:
            raise AnswerFailure(f"({letter}) is not the right option.", diagnosis=self.feedback.get(letter))

    def letter(self, said: str) -> str | None:
        """An option may be named by its letter, however dressed, or by its whole text."""
        named = _plain(said)
        return next((letter for letter, text in self.options.items() if named in (letter, _plain(text))), None)


def _plain(text: str) -> str:
    return " ".join(text.lower().split()).strip("().:")
