"""Gives a typed answer its verdict."""

import re
from contextlib import suppress
from itertools import islice

from flashcards.deck import Card, Formula
from flashcards.errors import QuizError
from flashcards.marking.diagnosis import diagnose
from flashcards.marking.evaluate import Evaluator
from flashcards.marking.key import FormulaKey
from flashcards.marking.syntax.labels import QUANTITIES, misnaming, subscripts
from flashcards.marking.syntax.parser import parse
from flashcards.marking.syntax.regrouping import regroupings
from flashcards.marking.syntax.statement import LONGEST_ANSWER, TypedAnswer, read
from flashcards.marking.syntax.typos import mended
from flashcards.marking.verdict import FormulaMark, Unreadable, Verdict

_REGROUPINGS = 60


def mark(card: Card, typed: str) -> FormulaMark:
    if card.formula is None:
        return FormulaMark(Verdict.SELF_GRADE)
    try:
        key = FormulaKey(card.formula, card.question)
    except Unreadable as error:
        raise QuizError(f"The formula of card {card.id} can't be used. {error}") from None
    result = _mark(key, typed)
    aside = len(typed) <= LONGEST_ANSWER and re.fullmatch(r"(.*\S) \((.*)\)\.?", typed)
    if aside and result.verdict != Verdict.RIGHT:
        # In "formula (the same in words)" the bracket is no factor.
        restated = _mark(key, f"{aside[1]}, {aside[2]}")
        return restated if restated.verdict == Verdict.RIGHT else result
    return result


def preview(formula: Formula, typed: str) -> str:
    """How the text so far is being read. It gives no hint of whether that is right."""
    try:
        return f"Read as  {_read_as_meant(typed, formula).reading}"
    except Unreadable as error:
        return f"…  {error}"
    except RecursionError:
        return "…  That is nested too deeply."


def check_formula(card: Card) -> None:
    """Raise a QuizError unless the card's formula, if it has one, is marked right against itself."""
    if card.formula and card.formula.quantity not in ("", *QUANTITIES):
        raise QuizError(f"The quantity of card {card.id} must be one of: {', '.join(QUANTITIES)}.")
    if card.formula and (result := mark(card, card.formula.answer)).verdict != Verdict.RIGHT:
        cause = result.reason if result.verdict == Verdict.UNREADABLE else "It has no finite value."
        raise QuizError(f"The formula of card {card.id} can't be used. {cause}")


def _read_as_meant(typed: str, formula: Formula) -> TypedAnswer:
    try:
        return read(typed, formula)
    except Unreadable:
        text, corrections = mended(typed, formula) if len(typed) <= LONGEST_ANSWER else (typed, {})
        with suppress(Unreadable):
            if corrections:
                statement = read(text, formula)
                statement.corrections = corrections
                return statement
        raise


def _mark(key: FormulaKey, typed: str) -> FormulaMark:
    reading = ""
    try:
        statement = _read_as_meant(typed, key.formula)
        reading = statement.reading
        fault = statement.fault or _fault(statement, key)
        return FormulaMark(Verdict.RIGHT, reading) if fault is None else FormulaMark(Verdict.WRONG, reading, fault)
    except Unreadable as error:
        return FormulaMark(Verdict.UNREADABLE, reading, str(error))
    except RecursionError:
        return FormulaMark(Verdict.UNREADABLE, "", "That is nested too deeply.")


def _check_names(statement: TypedAnswer, key: FormulaKey) -> None:
    """Raise Unreadable if a formula with the right value is said to be something else."""
    for label in statement.labels:
        if reason := misnaming(label, key.formula, key.question):
            raise Unreadable(reason)
    indexes = statement.claims[-1].indexes.union(*map(subscripts, statement.labels))
    if key.answer.indexes and len(indexes - {"_"}) > 1:
        raise Unreadable("The subscripts don't agree: use the same one throughout.")


def _fault(statement: TypedAnswer, key: FormulaKey) -> str | None:
    """What is wrong with a statement, or None if it is right. Raises Unreadable where "wrong" could be unjust."""
    formula, definitions = key.formula, key.definitions | statement.definitions
    evaluator = Evaluator(definitions, formula.limits)
    *earlier, last = statement.claims
    loosely = formula.proportional or (key.is_law and statement.proportional)
    matches = key.is_proportional if loosely else key.equals
    is_right = matches(last, evaluator)
    if any(matches(claim, evaluator) != is_right for claim in earlier):
        raise Unreadable("The parts of this answer don't agree: give one formula.")
    if is_right:
        if key.answer.has("int") and not any(claim.has("int") for claim in statement.claims):
            raise Unreadable("The card asks for this as an integral.")
        _check_names(statement, key)
        return None
    if any(claim.kind in ("name", "neg") or formula.subject in claim.free for claim in earlier):
        raise Unreadable("Give the answer itself, not an equation to solve.")
    if (key.is_law or statement.proportional) and not loosely and key.is_proportional(last, evaluator):
        raise Unreadable("Give the answer in full, constant factors included.")
    for tokens in islice(regroupings(statement.tokens), _REGROUPINGS):
        with suppress(Unreadable):
            is_right = matches(parse(tokens, statement.symbols), evaluator)
        if is_right:
            raise Unreadable("Bracket each exponent and divisor, so that it is clear where it ends.")
    return diagnose(last, key, Evaluator(definitions, formula.limits, is_quick=True), matches)
