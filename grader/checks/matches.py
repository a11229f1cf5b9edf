"""A deterministic result that equals the expected one, to a tolerance."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import field, structs

from grader.checks.check import OTHER_CONVENTION, Trace
from grader.checks.failure import AnswerFailure, Call, WrongValues
from grader.checks.function import StudentFunction
from grader.checks.parts.cases import OnCases
from grader.checks.parts.wording import MAX_SHOWN
from grader.sandbox import forms
from grader.stats.law import Floats
from grader.text import printable


class Matches(OnCases, kw_only=True):
    """Every case's numbers lie end to end. Each must fall within one row of `lows` and `highs`."""

    expected: Floats
    lows: Floats  # a row for each accepted convention
    highs: Floats
    words: list[str] = field(default_factory=list)  # the texts that some of the expected numbers stand for

    def only(self, indices: Sequence[int]) -> Self:
        places = self.by_case(np.arange(len(self.expected), dtype=float))
        kept = np.concatenate([places[index] for index in indices]).astype(int)
        return structs.replace(
            self,
            cases=[self.cases[index] for index in indices],
            shapes=[self.shapes[index] for index in indices],
            forms=[self.forms[index] for index in indices] if self.forms else [],
            expected=self.expected[kept],
            lows=self.lows[:, kept],
            highs=self.highs[:, kept],
        )

    def accepts(self, actual: Floats) -> np.ndarray:
        """Which of these numbers, for all the cases, are right."""
        missing = np.isnan(actual) & np.isnan(self.expected) if self.forms else False  # a table may have gaps
        return np.asarray(((self.lows <= actual) & (actual <= self.highs)).any(axis=0) | missing)

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        strict, [actual], [mistaken] = super().misfit(observed, remembered), observed.parts, remembered.parts
        with np.errstate(all="ignore"):
            leeway = self.highs.max(axis=0) - self.lows.min(axis=0)
            leeway = 1.5 * np.fmax(leeway, np.nan_to_num(leeway * np.abs(mistaken / self.expected), posinf=0))
            return min(strict, OTHER_CONVENTION) if (np.abs(actual - mistaken) <= leeway).all() else strict

    def judge(self, function: StudentFunction) -> None:
        everything = self.results(function)
        if (accepted := self.accepts(everything)).all():
            return
        actual, expected, right = self.by_case(everything), self.by_case(self.expected), self.by_case(accepted)
        failing = [index for index, numbers in enumerate(right) if not numbers.all()]
        first, at = failing[0], right[failing[0]].argmin()
        what = "NaN (not a number)" if np.isnan(actual[first][at]) else "the wrong value"
        lines = [f"Call:     {function.show(self.cases[first])}"]
        if self.forms:
            lines += self._difference(function, first, int(at), expected[first][at], actual[first][at])
        else:
            lines.append(f"Expected: {self.text_of(expected[first], first)}")
            lines.append(f"Actual:   {self.text_of(actual[first], first)}")
            if len(actual[first]) > MAX_SHOWN:
                lines.append(f"The first that differs is {actual[first][at]:.8g}, for {expected[first][at]:.8g}.")
        raise AnswerFailure(
            f"It returned {what} for {len(failing)} of {len(self.cases)} inputs.",
            "\n".join(lines),
            call=Call(self.cases[first]),
            evidence=WrongValues(self.cases, actual, expected, failing),
        )

    def _difference(self, function: StudentFunction, index: int, at: int, expected: float, actual: float) -> list[str]:
        """The lines that show one number or text of a labelled result."""
        said = function.call([self.cases[index]], forms=[self.forms[index]])[0].text if self.words else None
        words = {forms.code_of(word): printable(word[:200]) for word in [*self.words, *(said or "").splitlines()]}
        name = f"result{forms.names(self.forms[index])[at]}"
        due, got = (words.get(number, f"{number:.8g}") for number in (expected, actual))
        return [f"Expected: {name} = {due}", f"Actual:   {name} = {got}"]
