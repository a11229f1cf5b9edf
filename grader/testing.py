"""Assertions for samplers, kernels, chains and estimators, for any test suite. docs/testing-samplers.md is the manual.

Each builds the check that a course would, and runs it in this process. Right code fails one with a probability of at
most `alpha`, and the same `seed` gives the same verdict. `effort` multiplies the number of draws.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

import numpy as np

from grader.authoring import laws
from grader.authoring.builder import CheckBuilder
from grader.authoring.exercise import Spec
from grader.authoring.inputs.cases import Inputs
from grader.authoring.specs.draws_from import draws_from
from grader.authoring.specs.like_reference import like_reference
from grader.authoring.specs.stationary import stationary
from grader.authoring.specs.unbiased import unbiased
from grader.checks.failure import AnswerFailure
from grader.errors import UserError
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.wire import Setup
from grader.stats.sequential import ALPHA

__all__ = ["assert_chain_keeps", "assert_draws_from", "assert_kernel_keeps", "assert_unbiased"]
__tracebackhide__ = True  # pytest then shows the test's own line, and the evidence

DRAWS = 20_000  # in the first sample, against an exact law
AGAINST_A_SAMPLER, FROM_A_TARGET, FROM_A_PRIOR = 5, 6, 2  # times a course's effort, as one test can afford more

Function = Callable[..., Any]
Components = Sequence[str | int | Sequence[int]]


def assert_draws_from(sampler: Function, law: Any, *, effort: float = 1, alpha: float = ALPHA, seed: int = 0) -> None:
    """Assert that `sampler(size, rng)` returns independent draws from a law: scipy's, or another sampler's."""
    tested = _Tested(sampler, lambda size, rng: None, alpha, seed)
    model = _taking(_as_sampler(law), lambda size, rng: None)
    if hasattr(law, "ppf"):
        tested.passes(draws_from(lambda: laws.of(law), Inputs(), n=DRAWS), effort, model)
    else:
        tested.passes(like_reference(), AGAINST_A_SAMPLER * effort, model)


def assert_kernel_keeps(
    kernel: Function,
    target: Any = None,
    *,
    prior: Function | None = None,
    simulate: Function | None = None,
    components: Components = (),
    steps: int = 8,
    must_move: bool = True,
    effort: float = 1,
    alpha: float = ALPHA,
    seed: int = 0,
) -> None:
    """Assert that `kernel(state, rng)`, which returns the next state, keeps a scipy distribution or a sampler's law.

    With `prior(rng)` and `simulate(state, rng)` in place of a target, it is `kernel(state, data, rng)`, and must keep
    the posterior. `components` names the parts of a state whose order in a mixture counts for nothing.
    """
    sampler = None if target is None else _taking(_as_sampler(target), lambda size, rng: None)
    spec = stationary(
        target=sampler,
        prior=prior and _taking(prior, lambda rng: None),
        simulate=simulate and (lambda state, rng: {"data": simulate(state, rng)}),
        start="state",
        components=components,
        steps=steps,
        floor=0 if must_move else None,
    )
    signature: Function = (lambda state, data, rng: None) if prior else (lambda state, rng: None)
    _Tested(kernel, signature, alpha, seed).passes(spec, (FROM_A_PRIOR if prior else FROM_A_TARGET) * effort)


def assert_chain_keeps(
    chain: Function,
    target: Any = None,
    *,
    prior: Function | None = None,
    simulate: Function | None = None,
    components: Components = (),
    must_move: bool = True,
    effort: float = 1,
    alpha: float = ALPHA,
    seed: int = 0,
) -> None:
    """As `assert_kernel_keeps`, for `chain(start, rng)` or `chain(start, data, rng)`, which returns a row a step."""
    assert_kernel_keeps(
        chain,
        target,
        prior=prior,
        simulate=simulate,
        components=components,
        must_move=must_move,
        effort=effort,
        alpha=alpha,
        seed=seed,
    )


def assert_unbiased(
    estimator: Function,
    truth: Any,
    *,
    error: Any,
    bias: float = 0.0,
    effort: float = 1,
    alpha: float = ALPHA,
    seed: int = 0,
) -> None:
    """Assert that `estimator(rng)` has an RMS error of at most `error`, and a bias of at most `bias` times that."""
    spec = unbiased(Inputs(), truth=lambda: truth, error=lambda: error, bias=bias)
    _Tested(estimator, lambda rng: None, alpha, seed).passes(spec, effort)


class _Tested:
    """A function under test. Its own errors reach the test as they were raised."""

    def __init__(self, function: Function, signature: Function, alpha: float, seed: int) -> None:
        if not 0 < alpha < 1:
            raise ValueError(f"alpha must be between 0 and 1, not {alpha!r}.")
        self._function, self._signature, self._alpha, self._seed = function, signature, alpha, seed
        self._raised: list[Exception] = []

    def passes(self, spec: Spec, effort: float, model: Function | None = None) -> None:
        """Raise an AssertionError unless it passes the checks that are built from `model`, or from itself."""
        if not 0 < effort < math.inf:
            raise ValueError(f"effort must be above 0, not {effort!r}.")
        runner = InProcess(Setup("", [], 0))
        own = CheckBuilder(self._watched(self._function), runner, self._seed, effort)
        builder = CheckBuilder(self._watched(model), runner, self._seed, effort) if model else own
        builder.stream = self._seed
        with self._as_assertions():
            for check in spec.build(builder):
                function = own.function(f"verdict {self._seed}")
                function.alpha = self._alpha
                check.judge(function)

    def _watched(self, function: Function) -> Function:
        def watched(*arguments: Any) -> Any:
            try:
                return function(*arguments)
            except Exception as error:
                self._raised.append(error)
                raise

        named = _taking(watched, self._signature)
        named.__name__ = name if (name := getattr(function, "__name__", "")).isidentifier() else "function"
        return named

    @contextmanager
    def _as_assertions(self) -> Iterator[None]:
        try:
            yield
        except (AnswerFailure, UserError) as failure:
            if self._raised:
                raise self._raised[-1] from None
            if isinstance(failure, UserError):
                raise ValueError(str(failure)) from None
            raise AssertionError(f"{failure.summary}\n{failure.detail}".strip()) from None


def _taking(function: Function, signature: Function) -> Function:
    """The function with the parameters of `signature`, as recipes pass arguments by name and its names are its own."""
    names = signature.__code__.co_varnames

    @wraps(signature)
    def renamed(*arguments: Any, **named: Any) -> Any:
        return function(*arguments, *(named[name] for name in names[len(arguments) :]))

    return renamed


def _as_sampler(law: Any) -> Function:
    if hasattr(law, "rvs"):
        return lambda size, rng: _rows(law.rvs(size=size, random_state=rng), size)
    if hasattr(law, "sample") and hasattr(law, "icdf"):  # scipy's newer distributions
        return lambda size, rng: law.sample(size, rng=rng)
    if not callable(law):
        raise TypeError(f"{law!r} is no law. Pass a frozen scipy distribution, or a function of (size, rng).")
    return law  # type: ignore[no-any-return]


def _rows(draws: Any, size: int) -> Any:
    """scipy drops the first axis of a single draw from some multivariate laws."""
    return np.asarray(draws)[None] if size == 1 and np.shape(draws)[:1] != (1,) else draws
