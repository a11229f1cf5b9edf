"""Each snippet is a student's function body, run by the sandbox's own session and judged by a built check."""

import textwrap

import numpy as np
import pytest
from scipy import stats

from grader.authoring.api import curve, histogram, normal_qq, qq
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.checks.plots import Plots
from grader.judging.loading import load_text
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.values import Slot, pack
from grader.sandbox.wire import Setup

RNG = np.random.default_rng(7)
Y = RNG.gamma(1.6, 50, 300)
TIED = np.ceil(Y / 10)
OTHER = RNG.lognormal(4, 1, 500)

PRELUDE = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from scipy import stats

def draw(y, other, ax):
    h, e = np.histogram(y, 20, density=True)
    c, w = (e[1:] + e[:-1]) / 2, np.diff(e)
    log_e = np.geomspace(y.min(), y.max(), 21)
    log_h = np.histogram(y, log_e, density=True)[0]
    x = np.linspace(0, y.max(), 100)
    f = lambda x, shape=1.6: stats.gamma.pdf(x, shape, scale=50)
    n, p = len(y), np.arange(1, 100) / 100
    z = stats.norm.ppf((np.arange(n) + 0.5) / n)
"""
DENSITY = curve("the density", stats.gamma(1.6, scale=50).pdf, 1, Y.max(), span=tuple(np.quantile(Y, [0.25, 0.9])))


def failure(body, *marks, y=Y):
    runner = InProcess(Setup("", ["numpy", "scipy", "matplotlib", "pandas"], 1024, False))
    child, line_at = load_text(runner, PRELUDE + textwrap.indent(body, "    "), "draw")
    check = Plots(seconds_per_call=30, case=pack([y, OTHER, Slot.AXES]), marks=list(marks))
    try:
        check.judge(StudentFunction("draw", ["y", "other", "ax"], child, line_at, (), 30))
    except AnswerFailure as found:
        return found
    return None


HISTOGRAMS = [
    *(f"ax.hist(y, 20, density=True, histtype={kind!r})" for kind in ("bar", "barstacked", "step", "stepfilled")),
    *(f"ax.hist(y, log_e, density=True, {more})" for more in ("", "rwidth=0.8", "histtype='step'")),
    "ax.hist(y, 20, density=True, rwidth=0.7)",
    "ax.add_collection(PatchCollection([Rectangle((e[i], 0), w[i], h[i]) for i in range(20)]))",
    "ax.hlines(h, e[:-1], e[1:])",
    "for i in range(20): ax.fill_between(e[i : i + 2], h[i])",
    "ax.hist(y, 20, density=True, align='left')",
    "ax.hist(y, 20, density=True, histtype='step', log=True)",
    "ax.hist(y, 20, range=(0, np.quantile(y, 0.99)), density=True)",
    "ax.hist(y, 20, range=(0, 3 * y.max()), density=True, histtype='step')",
    "ax.hist(y, 20, range=(0, 3 * y.max()), density=True, histtype='stepfilled')",
    "ax.hist(y, e, weights=np.full(n, 1 / n / w[0]))",
    "ax.hist(e[:-1], e, weights=h)",
    "ax.bar(c, h)",
    "ax.bar(c, h, width=0.9 * w)",
    "ax.bar(e[:-1], h, width=w, align='edge')",
    "ax.bar(c[h > 0], h[h > 0], width=w[0])",
    "for at, height in zip(c, h): ax.bar(at, height, width=w[0])",
    "for at, height in zip(e, h): ax.add_patch(Rectangle((at, 0), w[0], height))",
    "ax.stairs(h, e, fill=True)",
    "ax.stairs(log_h, log_e); ax.set_xscale('log')",
    "ax.step(c, h, where='mid')",
    "ax.step(e[:-1], h, where='post')",
    "ax.step(e, np.append(h, h[-1]), where='post')",
    "ax.step(e, np.append(h[0], h))",
    "ax.plot(c, h)",
    "ax.plot(np.repeat(e, 2)[1:-1], np.repeat(h, 2))",
    "ax.plot(np.sqrt(log_e[1:] * log_e[:-1]), log_h, 'o-')",
    "ax.scatter(c, h)",
    "ax.vlines(c, 0, h)",
    "ax.fill_between(c, h)",
    "ax.fill_between(c, h, step='mid')",
    "ax.fill_between(e, np.append(h, 0), step='post')",
    "plt.hist(y, 20, density=True); plt.title('Incomes'); plt.show()",
    "plt.figure(); plt.hist(y, 20, density=True)",
    "figure, own = plt.subplots(); own.stairs(h, e); return figure",
    "figure, own = plt.subplots(); own.stairs(h, e); plt.close(figure); return own",
    "pd.Series(y).plot.hist(bins=20, density=True, ax=ax)",
    "pd.DataFrame({'y': y}).hist(bins=20, density=True)",
    "ax.stairs(h, e); ax.axvline(y.mean()); ax.axvspan(3, 9); ax.plot(y, 0 * y, '|'); ax.hist(other)",
]


@pytest.mark.parametrize("body", HISTOGRAMS)
def test_a_density_histogram_passes_however_it_is_drawn(body):
    assert failure(body, histogram(Y, min_bins=20)) is None


@pytest.mark.parametrize(
    "body",
    [
        "ax.hist(y, np.arange(0, y.max() + 1), density=True, histtype='step')",
        "ax.stairs(np.bincount(y.astype(int))[1:] / n, np.arange(y.max() + 1))",  # closed on the right, as in R
        "ax.hist(y, 100, density=True, histtype='stepfilled')",
    ],
)
def test_tied_values_on_an_edge_may_fall_on_either_side(body):
    assert failure(body, histogram(TIED, min_bins=20), y=TIED) is None


@pytest.mark.parametrize(
    "body, code",
    [
        ("ax.hist(y, 20)", "counts"),
        ("ax.hist(y, 20, histtype='step')", "counts"),
        ("ax.plot(c, np.histogram(y, e)[0])", "counts"),
        ("ax.hist(y, 20, weights=np.full(n, 1 / n))", "shares"),
        ("ax.hist(y, 19, density=True)", "few bins"),
        ("ax.hist(y, log_e[::2], density=True, histtype='step')", "few bins"),
        ("ax.hist(np.log(y), 20, density=True)", "no histogram"),
        ("ax.hist(other, 20, density=True)", "no histogram"),
        ("ax.hist(y[1:], 20, density=True)", "no histogram"),
        ("ax.hist(y, 20, density=True, cumulative=True)", "no histogram"),
        ("ax.hist(y, 20, range=(0, np.median(y)), density=True)", "no histogram"),
        ("ax.hist(y, 20, range=(0, np.quantile(y, 0.95)), density=True)", "no histogram"),
        ("ax.stairs(h[::-1], e)", "no histogram"),
        ("ax.plot(x, f(x))", "no histogram"),
        ("ax.plot([1, 1], [0, np.nan]); ax.bar([2, 2], 1, width=0); ax.scatter([], [])", "no histogram"),
        ("ax.set_title('Incomes')", "nothing"),
    ],
)
def test_a_wrong_histogram_fails_for_its_own_reason(body, code):
    assert failure(body, histogram(Y, min_bins=20)).code == code


@pytest.mark.parametrize(
    "body",
    [
        "ax.plot(x, f(x))",
        "ax.plot(x[::-1], f(x[::-1]), '--')",
        "ax.plot(x * 3 - 50, f(x * 3 - 50))",
        "ax.plot(np.sort(y), f(np.sort(y)))",
        "ax.plot(y, f(y), '.')",
        "ax.scatter(y, f(y))",
        "ax.step(x, f(x))",
        "ax.fill_between(x, f(x), alpha=0.3)",
        "ax.fill(np.append(x, x[-1]), np.append(f(x), 0))",
        "plt.plot(x, f(x, 3), x, f(x)); plt.axhline(0); plt.legend(['a', 'b'])",
        "pd.Series(f(x), x).plot(ax=ax)",
        "for at in x[:60:3]: ax.plot(at, f(at), 'o')",
        "for i in range(99): ax.plot(x[i : i + 2], f(x[i : i + 2]), 'k')",
        "ax.plot(x[:20], f(x[:20])); ax.plot(x[19:], f(x[19:]))",
        "ax.add_collection(LineCollection([np.column_stack([x, f(x)])]))",
        "xy = np.column_stack([x, f(x)]); ax.add_collection(LineCollection(np.stack([xy[:-1], xy[1:]], axis=1)))",
        "ax.add_patch(PathPatch(Path(np.column_stack([x, f(x)])), fill=False))",
        "ax.vlines(x, 0, f(x))",
        "ax.twinx().plot(x, f(x))",
    ],
)
def test_a_curve_passes_however_it_is_drawn(body):
    assert failure(f"ax.stairs(h, e)\n{body}", histogram(Y), DENSITY) is None


@pytest.mark.parametrize(
    "body, code",
    [
        ("ax.plot(x, f(x, 1.7))", "curve"),
        ("ax.plot(x, stats.gamma.pdf(x, 1.6, scale=1 / 50))", "curve"),
        ("ax.plot(x, n * f(x))", "curve"),
        ("ax.plot(x[:15], f(x[:15]))", "short"),
        ("ax.plot(y, f(y))", "unsorted"),
        ("ax.plot(x[::30], f(x[::30]))", "no curve"),
    ],
)
def test_a_wrong_curve_fails_for_its_own_reason(body, code):
    assert failure(f"ax.stairs(h, e)\n{body}", histogram(Y), DENSITY).code == code


@pytest.mark.parametrize(
    "bars", ["ax.hist(y, 20, density=True, histtype='step')", "ax.plot(c, h)", "ax.step(e, np.append(h[0], h))"]
)
def test_a_histogram_is_not_taken_for_the_curve(bars):
    assert failure(bars, histogram(Y), DENSITY).code == "no curve"
    assert "its height is 1;" in failure(f"{bars}; ax.plot(x, 1 + 0 * x)", histogram(Y), DENSITY).detail


def test_a_narrow_peak_in_a_wide_range_is_tabulated_finely_enough():
    wide = curve("the density", stats.gamma(1.6, scale=50).pdf, 1, 1e6, span=DENSITY.span)
    assert failure("ax.plot(x, f(x))", wide) is None


@pytest.mark.parametrize(
    "body",
    [
        "ax.plot(z, np.sort(y), '.'); ax.plot(z, y.mean() + y.std() * z)",
        "ax.scatter(stats.norm.ppf(np.arange(1, n + 1) / (n + 1)), np.sort(y))",
        "ax.plot(stats.norm.ppf(np.arange(1, n + 1) / n), np.sort(y))",
        "ax.plot(stats.norm.ppf(np.linspace(0, 1, n)), np.sort(y), 'o')",
        "ax.scatter(z[y.argsort().argsort()], y)",
        "ax.plot(stats.norm.ppf(p), np.quantile(y, p), 'o'); ax.axline((0, 80), slope=60)",
        "stats.probplot(y, plot=ax)",
        "stats.probplot(y, dist='norm', plot=plt)",
    ],
)
def test_a_normal_qq_plot_passes_at_any_plotting_positions(body):
    assert failure(body, normal_qq(Y)) is None


def test_tied_values_make_a_qq_plot_too():
    assert failure("stats.probplot(y, plot=ax)", normal_qq(TIED), y=TIED) is None


@pytest.mark.parametrize(
    "body",
    [
        *(
            f"ax.plot(np.quantile(y, p, method={way!r}), np.quantile(other, p, method={way!r}), '.')"
            for way in ("linear", "weibull", "lower", "inverted_cdf")
        ),
        "ax.scatter(np.sort(y), np.quantile(other, np.linspace(0, 1, n))); ax.plot([0, 400], [0, 400])",
        "ax.loglog(np.sort(y), np.quantile(other, (np.arange(n) + 0.5) / n), '.')",
        "ax.plot(np.quantile(y, np.arange(1, 10) / 10), np.quantile(other, np.arange(1, 10) / 10), 'o')",
    ],
)
def test_a_qq_plot_of_two_samples_passes_by_any_quantile_rule(body):
    assert failure(body, qq(x=Y, y=OTHER)) is None


@pytest.mark.parametrize(
    "body, mark, code",
    [
        ("ax.plot(np.sort(y), z, '.')", normal_qq(Y), "swapped"),
        ("ax.plot(z, y, '.')", normal_qq(Y), "unsorted"),
        ("ax.plot(z, np.sort(y)[::-1], '.')", normal_qq(Y), "unsorted"),
        ("ax.plot(np.linspace(-3, 3, n), np.sort(y), '.')", normal_qq(Y), "quantiles xy"),
        ("ax.plot(np.arange(n), np.sort(y), '.')", normal_qq(Y), "quantiles y"),
        ("ax.plot(z, y.mean() + y.std() * z)", normal_qq(Y), "quantiles x"),
        ("ax.plot(z[100:200], np.sort(y)[100:200], '.')", normal_qq(Y), "tails"),
        ("ax.plot(np.quantile(other, p), np.quantile(y, p), '.')", qq(x=Y, y=OTHER), "swapped"),
        ("ax.plot(np.sort(y), np.sort(other)[:n], '.')", qq(x=Y, y=OTHER), "quantiles x"),
        ("ax.plot(np.sort(y), np.sort(y), '.')", qq(x=Y, y=OTHER), "quantiles x"),
    ],
)
def test_a_wrong_qq_plot_fails_for_its_own_reason(body, mark, code):
    assert failure(body, mark).code == code
