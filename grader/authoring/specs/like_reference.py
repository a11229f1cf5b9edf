"""The default recipe, which needs only the reference and its inputs.

A random reference's own draws stand in for a law. One part of them chooses the views, another places the bins, and a
student's draws are compared with the rest by the two-sample test of stats/fit.py, which is exact at any size.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce

import numpy as np
from msgspec import structs

from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Arguments, Inputs
from grader.authoring.specs.draws_from import SECONDS, SMALL_CALLS, SMALL_SIZE, small_calls
from grader.authoring.specs.matches import matches
from grader.authoring.specs.views import views_of
from grader.checks.draws_from import DrawsFrom, Probe
from grader.checks.function import StudentFunction
from grader.errors import UserError
from grader.sandbox import forms
from grader.sandbox.batches import MAX_NUMBERS, SIZE, Form
from grader.sandbox.values import Slot
from grader.stats.dependence import dependence
from grader.stats.law import Floats

WORK = 400_000  # lines of Python that the reference would run for a check's first samples
CALL_WORK = 20  # that any call costs
MOST_CALLS = 6000  # in them, if a call is one result: an answer that uses scipy.stats takes up to a millisecond a call
FEWEST, MOST = 40, 2000  # draws in the first sample at one case
SAMPLE_WORK, LEAST_SAMPLE, MOST_SAMPLE = 6, 10, 60  # the reference's own sample: times WORK, and times the first sample
WHOLE_CALL = 30  # the `size` at which a call is taken as one result, if its draws are not independent
DEPENDENT = 8.0  # nats, past which the reference's draws are not taken to be independent
CALL_SECONDS = 0.25

DRAWS_NOTE = "Its draws must be independent, and follow the law that is described. Any exact method passes."
RESULTS_NOTE = "Over many calls, its results must vary as those of the method that is described do."


def like_reference(inputs: Inputs | None = None, *, rtol: float = 1e-6, atol: float = 1e-10) -> Spec:
    """The result equals the reference's to a tolerance or, if the reference is random, has the same law.

    If the inputs leave out one parameter, such as `size`, that is how many draws one call returns.
    """
    stated = inputs or Inputs()

    def choose(builder: CheckBuilder) -> Spec:
        cases = builder.some_cases(stated)
        size = _size_parameter(builder, cases[0])
        if not is_random(builder, [_packed(builder, case, size) for case in cases]):
            if size:
                raise builder.no_value_for([size])
            return matches(stated, rtol=rtol, atol=atol)
        build = partial(_build, stated, size)
        if size and all(_has_independent_draws(builder, _packed(builder, case, size)) for case in cases[:3]):
            return Spec(partial(build, True), DRAWS_NOTE, SECONDS, "draw", [stated])
        return Spec(partial(build, False), RESULTS_NOTE, CALL_SECONDS, "call", [stated])

    return Spec(lambda builder: choose(builder).build(builder), inputs=[stated], choose=choose)


def is_random(builder: CheckBuilder, cases: Sequence[bytes]) -> bool:
    """Whether the reference draws from `rng` at any of these cases, or gives two results for one of them."""
    for case in cases:
        watched = builder.watch(case, 2, SMALL_SIZE)
        results = watched.results
        if all(result is None for result in results) and len(cases) == 1:
            raise UserError(f"`{builder.name}` returns nothing. Have it return its answer, and not print it.")
        each = [builder.form_of(result) for result in results]
        rows = {forms.flattened(result, form).tobytes() for result, form in zip(results, each, strict=True)}
        if len(rows) > 1 or watched.used_rng:
            return True
    return False


def work_at(builder: CheckBuilder, case: bytes, size: int = 1) -> float:
    """The work of one call, to the nearest power of √2, so that a line more or less in a library changes nothing."""
    watched = builder.watch(case, 3, size)
    numbers = forms.width(builder.form_of(watched.results[0]))
    return float(2 ** (round(2 * math.log2(CALL_WORK + watched.work + numbers / 20)) / 2))


def _size_parameter(builder: CheckBuilder, case: Arguments) -> str | None:
    """The one parameter that the inputs leave out, if the length of the result follows it."""
    if not (lacking := builder.lacking(case)):
        return None
    if len(lacking) == 1:
        with suppress(Exception):  # it may be no size at all, but a function or an array that was forgotten
            packed = _packed(builder, case, lacking[0])
            short, long = (builder.form_of(builder.watch(packed, 1, size).results[0]) for size in (5, 40))
            if short != long:
                return lacking[0]
        if lacking == ["size"] and "size" in builder.defaults:
            return None
        if lacking == ["size"]:
            builder.watch(_packed(builder, case, "size"), 1, 5)  # raises the reference's own error, if it has one
    raise builder.no_value_for(lacking)


def _packed(builder: CheckBuilder, case: Arguments, size: str | None) -> bytes:
    return builder.pack({**case, size: Slot.SIZE} if size else case)


def _build(inputs: Inputs, size: str | None, by_draw: bool, builder: CheckBuilder) -> Iterator[DrawsFrom]:
    def packed(case: Arguments) -> bytes:
        return _packed(builder, case, size) if by_draw or not size else builder.pack({**case, size: WHOLE_CALL})

    def work(case: bytes) -> float:
        return work_at(builder, case, 64) / 64 if by_draw else work_at(builder, case)

    typical = float(np.median([work(packed(case)) for case in builder.some_cases(inputs)]))
    count = 16 if typical < 100 else 8 if typical < 1000 else 5
    cases = [packed(case) for case in builder.cases(inputs, count)]
    shares = max(len(cases) / builder.breadth, 1)
    most = MOST if by_draw else min(MOST, MOST_CALLS / shares)
    probes = [_probe(builder, case, by_draw, WORK / shares / work(case), most) for case in cases]
    summary = f"Its {'draws' if by_draw else 'results'} do not follow the right law."
    seconds = SECONDS if by_draw else CALL_SECONDS
    yield DrawsFrom(seconds_per_call=seconds, probes=probes + small_calls(probes[:2], probes[0].n), summary=summary)


def _probe(builder: CheckBuilder, case: bytes, by_draw: bool, affordable: float, most: float) -> Probe:
    """`affordable` is the number of draws that this case's share of the work buys."""
    first = min(max(affordable, FEWEST), most)
    sample_size = min(max(SAMPLE_WORK * affordable, LEAST_SAMPLE * first), MOST_SAMPLE * first)
    n = math.ceil(first * builder.effort)
    probe, form, words = _layout(builder, case, by_draw, n)
    function = builder.function("sample")
    pilot, sample = (_draws(probe, function, count) for count in (min(first, 400), sample_size * builder.effort))
    if not np.isfinite(sample).all():
        raise UserError(
            f"the reference sometimes returns NaN or infinity for {function.show(case)}. Mend it, or narrow the inputs."
        )
    probe.views = views_of(form, pilot, sample, "draw" if by_draw else "result", words)
    return probe


def _draws(probe: Probe, function: StudentFunction, count: float) -> Floats:
    return probe.draw(function, math.ceil(count)).reshape(-1, *probe.shape)


def _layout(builder: CheckBuilder, case: bytes, by_draw: bool, n: int) -> tuple[Probe, Form, list[str]]:
    """A probe that has no views yet, the form of its results, and the texts that they hold, commonest first."""
    form = _form_by_draw(builder, case) if by_draw else None
    results = builder.watch(case, 1 if form else 12, 64).results
    form = form or reduce(partial(_common, builder), map(builder.form_of, results))
    words: list[str] = []
    if any(leaf.kind == "text" for _, leaf in forms.leaves(form)):
        for result in builder.watch(case, 10 if by_draw else 200, 64).results:
            forms.flattened(result, form, 64, words)
    common = [word for word, _ in Counter(words).most_common()]
    size = min(2 * n, MAX_NUMBERS // max(forms.width(form), 1)) if by_draw else 1
    if form.kind != "numbers":
        return Probe(case, (forms.width(form),), [], n, 0 if by_draw else None, size, form), form, common
    shape = tuple(length for length in form.shape if length != SIZE)
    return Probe(case, shape, [], n, form.shape.index(SIZE) if by_draw else None, size), form, common


def _common(builder: CheckBuilder, one: Form, other: Form) -> Form:
    """The form that two results share. An array whose length varies is read as a few summaries."""
    if one == other:
        return one
    if {one.kind, other.kind} <= {"numbers", "column", "varying"}:
        return Form("varying")
    if (
        one.kind != other.kind
        or not one.parts
        or (sorted(one.labels), len(one.parts)) != (sorted(other.labels), len(other.parts))
    ):
        raise UserError(
            f"the labels or the number of parts in what `{builder.name}` returns are random. "
            "Have it return the same ones in every call."
        )
    theirs = [other.parts[other.labels.index(label)] for label in one.labels] or other.parts
    return structs.replace(one, parts=[_common(builder, *pair) for pair in zip(one.parts, theirs, strict=True)])


def _form_by_draw(builder: CheckBuilder, case: bytes) -> Form | None:
    """The form with SIZE in each array's shape, if every array has one axis whose length is the size."""
    sizes = (23, 29)

    def marked(short: Form, long: Form) -> Form | None:
        if (short.kind, short.labels, len(short.parts)) != (long.kind, long.labels, len(long.parts)):
            return None
        if short.parts:
            parts = [part for pair in zip(short.parts, long.parts, strict=True) if (part := marked(*pair))]
            return structs.replace(short, parts=parts) if len(parts) == len(short.parts) else None
        pairs = list(zip(short.shape, long.shape, strict=False))
        if [pair for pair in pairs if pair[0] != pair[1]] != [sizes]:
            return None
        return structs.replace(short, shape=tuple(SIZE if pair == sizes else pair[0] for pair in pairs))

    return marked(*(builder.form_of(builder.watch(case, 1, size).results[0]) for size in sizes))


def _has_independent_draws(builder: CheckBuilder, case: bytes) -> bool:
    """Whether a call's draws look like independent ones, in small calls and in large, as a sampler's are."""
    if not _form_by_draw(builder, case):
        return False
    probe, function = _layout(builder, case, True, MOST)[0], builder.function("independence")
    draws = min(max(WORK / (work_at(builder, case, 64) / 64), 400), 20 * SMALL_SIZE * SMALL_CALLS)
    for size in (SMALL_SIZE, min(int(draws) // 4, probe.size)):
        calls = probe.calls(function, int(draws) // size, size)
        columns = calls.reshape(len(calls), size, -1).transpose(2, 0, 1)[:4]
        if any(dependence(values, function.new_rng(case)).nats > DEPENDENT for values in columns):
            return False
    return True
