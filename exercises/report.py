"""What `bayeslings report` shows. There are no answers here: every result comes from your functions.

A function named for an exercise, as `exam_3a_histogram` is, makes one plot or table. Its parameters
say what it needs: `income` is the data, `rng` a generator and `ax` the Axes; the name of another
function here brings that function's result; `target_of_exam_3c` is the curve that the lab draws for
that exercise; and any other name is a function of yours.
"""

import math
import time
import zlib
from itertools import accumulate

import numpy as np

POLL = (727, 583, 137)
DIFFUSE = (0.01, 0.01, 0.01)
POLL_NAMES = ("θ₁, Bush", "θ₂, Dukakis", "θ₃, other", "γ, the margin")
LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
SPREAD = ("Mean", "SD", *(f"{level:.0%}" for level in LEVELS))
GIVEN_GAMMA_FIT = (1.305, 0.01575)
STAND_IN_CHECKSUM = 3964223663
BUDGET_SECONDS = 5  # for one simulation; a class run sets it to 0


def _table(heading, rows):
    """Each row is a label and a cell for each further heading: text, or a number."""
    lines = ["\t".join(heading)]
    for label, cells in rows:
        if len(cells) != len(heading) - 1:
            raise ValueError(f"expected {len(heading) - 1} numbers for “{label}”, but got {len(cells)}")
        lines.append("\t".join([label, *(cell if isinstance(cell, str) else _figures(cell) for cell in cells)]))
    return "\n".join(lines)


def _figures(number):
    number = float(np.asarray(number).item())
    return f"{number:,.1f}" if 1000 <= abs(number) < 1e9 else f"{number:#.4g}"


def _affordable(run, pilot, *sizes):
    """The first of these sizes at which `run` should take only a few seconds, or else the last."""
    if not BUDGET_SECONDS:
        return sizes[-1]
    run(pilot)  # a first call may pay for imports
    began = time.process_time()
    run(pilot)
    each = (time.process_time() - began) / pilot
    return next((size for size in sizes if size * each <= BUDGET_SECONDS), sizes[-1])


def _thinned(draws, most):
    return draws[:: math.ceil(len(draws) / most)]


# Problem 2: the poll


def poll_margin(margin_estimate):
    return margin_estimate(np.array(POLL))


def poll_draws(poll_posterior_draws, rng):
    def run(size):
        return poll_posterior_draws(np.array(POLL), np.array(DIFFUSE), size, rng)

    return run(_affordable(run, 200, 100_000, 10_000, 1000))


def exam_2b_estimates(multinomial_mle):
    """The poll by maximum likelihood"""
    rows = [("Count", [str(count) for count in POLL]), ("MLE", multinomial_mle(np.array(POLL)))]
    return _table(["", *POLL_NAMES[:3]], rows)


def exam_2c_errors(share_standard_errors):
    """Standard errors of the shares"""
    return _table(["", *POLL_NAMES[:3]], [("SE", share_standard_errors(np.array(POLL)))])


def exam_2c_margin(poll_margin):
    """The margin"""
    return _table(["", "Estimate", "SE"], [("γ", poll_margin)])


def exam_2c_interval(margin_interval):
    """A 95% confidence interval for the margin"""
    return _table(["", "Low", "High"], [("γ", margin_interval(np.array(POLL), 0.95))])


def exam_2e_summary(poll_posterior_draws, summarise_poll_draws, rng):
    """The posterior, under a Dirichlet prior with every αⱼ = 0.01"""

    def run(size):
        draws = poll_posterior_draws(np.array(POLL), np.array(DIFFUSE), size, rng)
        return np.asarray(summarise_poll_draws(np.asarray(draws)))

    size = _affordable(run, 500, 1_000_000, 100_000, 10_000, 1000)
    heading = [f"From {size:,} draws", "Mean", "SD", "MCSE", "2.5%", "97.5%"]
    return _table(heading, zip(POLL_NAMES, run(size), strict=True))


def exam_2e_bush(poll_draws, plot_poll_column, ax):
    """The posterior of θ₁, Bush's share"""
    return plot_poll_column(poll_draws, 0, ax)


def exam_2e_dukakis(poll_draws, plot_poll_column, ax):
    """The posterior of θ₂, Dukakis's share"""
    return plot_poll_column(poll_draws, 1, ax)


def exam_2e_other(poll_draws, plot_poll_column, ax):
    """The posterior of θ₃, everyone else's share"""
    return plot_poll_column(poll_draws, 2, ax)


def exam_2e_margin(poll_draws, plot_poll_column, ax):
    """The posterior of γ, the margin"""
    return plot_poll_column(poll_draws, 3, ax)


def exam_2e_against_ml(poll_draws, poll_margin, plot_margin_against_ml, ax):
    """The margin: Bayes against maximum likelihood"""
    return plot_margin_against_ml(poll_draws[:, -1], *poll_margin, ax)


def exam_2e_draws_needed(poll_draws, draws_for_three_figures):
    """How many draws three significant figures take"""
    needed = draws_for_three_figures(poll_draws.mean(axis=0), poll_draws.std(axis=0))
    return f"M = {float(needed):,.0f}, judging by a pilot run of {len(poll_draws):,} draws."


def exact_lead(prob_lead_exact):
    return prob_lead_exact(np.array(POLL), np.array(DIFFUSE))


def exam_2e_lead(prob_lead, rng, exact_lead=None):
    """The probability that Bush was ahead"""

    def run(size):
        return prob_lead(np.array(POLL), np.array(DIFFUSE), size, rng)

    size = _affordable(run, 200, 1_000_000, 100_000, 10_000, 1000)
    estimate, mcse = run(size)
    rows = [(f"From {size:,} draws", [f"{float(estimate):.6f}", f"{float(mcse):.6f}"])]
    if exact_lead is not None:
        rows.append(("In closed form", [f"{exact_lead.item():.6f}", "—"]))
    return _table(["", "P(γ > 0 | N)", "MCSE"], rows)


# Problem 3: family incomes


def note_on_income(income):
    # Told by its values, so that the label follows the data and not the file's name.
    checksum = zlib.crc32(np.rint(np.sort(income) * 1000).astype("<i8").tobytes())
    return "From synthetic data, a stand-in for the real incomes." if checksum == STAND_IN_CHECKSUM else ""


def _two_chains(run_two_chains, step, starts, y, prior, sizes, rng):
    def run(size, burn_in=0):
        return run_two_chains(step, np.array(starts), y, prior, burn_in, size, rng)

    size = _affordable(run, 50, *sizes)
    return np.reshape(run(size, burn_in=1000), (2, -1, 2))


def _traces_and_histograms(chains, target, names, ax):
    ax.set_axis_off()
    for index, name in enumerate(names):
        values, bottom = chains[:, :, index], 0.56 - 0.56 * index
        trace = ax.inset_axes((0, bottom, 0.58, 0.44), ylabel=name, xlabel="Step, after the burn-in" if index else "")
        trace.plot(values[:, :500].T, linewidth=0.6, alpha=0.8)
        histogram = ax.inset_axes((0.63, bottom, 0.37, 0.44), yticks=[], xlabel=name if index else "")
        histogram.stairs(*np.histogram(values, 40, density=True), fill=True, alpha=0.6)
        histogram.locator_params(axis="x", nbins=3)
        if target is not None:
            points, masses = np.array(target[index])
            histogram.plot(points, masses / (points[1] - points[0]), "k", linewidth=1)


def _pairs_and_autocorrelation(chains, names, ax):
    ax.set_axis_off()
    pairs = ax.inset_axes((0, 0, 0.44, 1), xlabel=names[0], ylabel=names[1])
    for chain in chains:
        pairs.plot(*_thinned(chain, 1000).T, ".", markersize=2, alpha=0.6)
    lags = ax.inset_axes((0.58, 0, 0.42, 1), xlabel="Lag", ylabel="Autocorrelation")
    for index, name in enumerate(names):
        centred = chains[:, :, index] - chains[:, :, index].mean(axis=1, keepdims=True)
        products = np.array([np.sum(centred[:, lag:] * centred[:, : centred.shape[1] - lag]) for lag in range(41)])
        correlations = products / products[0] if products[0] else np.ones(41)
        lags.plot(correlations, color=f"C{2 + index}", label=name)
    lags.axhline(0, color="grey", linewidth=0.5)
    lags.legend()


def _diagnostics(chains, names):
    from arviz_stats.base import array_stats  # slow to import, and no other step needs it

    def cells(values):
        moved = np.mean(np.diff(values) != 0)
        return [f"{moved:.0%}", f"{float(array_stats.ess(values)):,.0f}", f"{float(array_stats.rhat(values)):.3f}"]

    heading = [f"2 chains of {chains.shape[1]:,}", "Acceptance rate", "ESS", "R-hat"]
    return _table(heading, [(name, cells(chains[:, :, index])) for index, name in enumerate(names)])


def lognormal_fit(income, lognormal_mle):
    return lognormal_mle(income)


def lognormal_chains(income, run_two_chains, lognormal_step, rng):
    starts = [(math.log(np.median(income)) + shift, 1 + shift) for shift in (-0.1, 0.1)]
    prior = (0, 1e6, 0.001, 0.001)
    return _two_chains(run_two_chains, lognormal_step, starts, income, prior, (50_000, 10_000, 2000), rng)


def lognormal_draws(lognormal_chains):
    return lognormal_chains.reshape(-1, 2)


def lognormal_predictions(lognormal_draws, lognormal_predictive, rng):
    return lognormal_predictive(_thinned(lognormal_draws, 20_000), rng)


def own_gamma_fit(income, gamma_mle):
    return gamma_mle(income)


def gamma_fit(income, own_gamma_fit=None):
    """Finding the MLEs is extra credit, so without them we use those that the exam gives for its data."""
    if own_gamma_fit is not None:
        return own_gamma_fit
    if len(income) == 842 and round(income.mean(), 2) == 82.88:
        return GIVEN_GAMMA_FIT
    raise NotImplementedError("For this data file the Gamma fit needs a working `gamma_mle`.")


def _whose(fit):
    return ", as the exam rounds it" if np.array_equal(fit, GIVEN_GAMMA_FIT) else ""


def gamma_chains(income, run_two_chains, gamma_step, rng):
    starts = [(alpha, alpha / income.mean()) for alpha in (1.1, 1.5)]
    return _two_chains(run_two_chains, gamma_step, starts, income, (0.001,) * 4, (10_000, 2000), rng)


def gamma_draws(gamma_chains):
    return gamma_chains.reshape(-1, 2)


def gamma_predictions(gamma_draws, gamma_predictive, rng):
    return gamma_predictive(gamma_draws, rng)


def resampled_means(income, bootstrap_means, rng):
    def run(size):
        return bootstrap_means(income, size, rng)

    return run(_affordable(run, 10, 10_000, 1000, 200))


def _theta(draws, summary):
    return _table([f"From {len(draws):,} draws", "Mean", "SD", "2.5%", "97.5%"], [("θ", summary(draws))])


def _dic(model, draws, y, dic):
    draws = _thinned(draws, 4000)  # a deviance for every draw and income at once must fit in memory
    return _table([f"From {len(draws):,} draws", "DIC", "pD"], [(model, dic(draws, y))])


def exam_3a_histogram(income, plot_income_histogram, ax):
    """The incomes, in thousands of dollars"""
    return plot_income_histogram(income, ax)


def income_mode(income, histogram_mode):
    return histogram_mode(income, 20)  # as in order_of_centres


def exam_3a_summary(income, income_summary, income_mode=None):
    """Their centre and spread"""
    mode = "unfinished" if income_mode is None else income_mode
    headings = ["", "Mean", "Median", "SD", "Mode, from 20 bins"]
    return _table(headings, [(f"n = {len(income):,}", [*income_summary(income), mode])])


def exam_3b_plot(income, lognormal_fit, plot_lognormal_fit, ax):
    """The Lognormal fit"""
    return plot_lognormal_fit(income, *lognormal_fit, ax)


def exam_3b_estimates(lognormal_fit):
    """Its parameters"""
    return _table(["", "μ", "σ²"], [("MLE", lognormal_fit)])


def exam_3c_against_mle(lognormal_draws, lognormal_fit, gaps_from_mle):
    """Posterior means against MLEs"""
    rows = [("Posterior mean", lognormal_draws.mean(axis=0)), ("MLE", lognormal_fit)]
    gaps = gaps_from_mle(lognormal_draws, tuple(lognormal_fit))
    return _table(["", "μ", "σ²"], [*rows, ("Gap, in posterior SDs", gaps)])


def exam_3c_theta(lognormal_draws, lognormal_theta_summary):
    """The posterior of the mean income"""
    return _theta(lognormal_draws, lognormal_theta_summary)


def exam_3c_dic(income, lognormal_draws, lognormal_dic):
    """The deviance information criterion"""
    return _dic("Lognormal", lognormal_draws, income, lognormal_dic)


def exam_3c_qq(income, lognormal_predictions, plot_lognormal_qq, ax):
    """Predictive quantiles against the data's"""
    return plot_lognormal_qq(lognormal_predictions, income, ax)


def exam_3c_predictions(income, lognormal_predictions, predictive_table):
    """Predictions beside the data"""
    rows = np.asarray(predictive_table(lognormal_predictions, income, np.array(LEVELS)))
    return _table(["", *SPREAD], zip(["Predictive", "Data"], rows, strict=True))


def exam_3c_traces(lognormal_chains, ax, target_of_exam_3c=None):
    """The traces should make one level band, and the histograms should follow the posterior"""
    _traces_and_histograms(lognormal_chains, target_of_exam_3c, ("μ", "σ²"), ax)


def exam_3c_pairs(lognormal_chains, ax):
    """A thin ridge of pairs is slow to explore, and autocorrelation should soon fall to 0"""
    _pairs_and_autocorrelation(lognormal_chains, ("μ", "σ²"), ax)


def exam_3c_diagnostics(lognormal_chains):
    """How the chains mixed: want an effective sample size of 400 or more, and an R-hat of 1.01 or less"""
    return _diagnostics(lognormal_chains, ("μ", "σ²"))


def exam_3d_plot(income, gamma_fit, plot_gamma_fit, ax):
    """The Gamma fit"""
    return plot_gamma_fit(income, *gamma_fit, ax)


def exam_3d_estimates(income, gamma_fit, gamma_loglik):
    """Its parameters"""
    label = f"MLE{_whose(gamma_fit)}"
    return _table(["", "α", "β", "Log-likelihood"], [(label, [*gamma_fit, gamma_loglik(*gamma_fit, income)])])


def exam_3e_theta(gamma_draws, gamma_theta_summary):
    """The posterior of the mean income"""
    return _theta(gamma_draws, gamma_theta_summary)


def exam_3e_dic(income, gamma_draws, gamma_dic):
    """The deviance information criterion"""
    return _dic("Gamma", gamma_draws, income, gamma_dic)


def exam_3e_qq(income, gamma_predictions, plot_gamma_qq, ax):
    """Predictive quantiles against the data's"""
    return plot_gamma_qq(gamma_predictions, income, ax)


def exam_3e_predictions(income, gamma_predictions, predictive_ratios):
    """Predictions divided by the data's values"""
    return _table(["", *SPREAD], [("Ratio", predictive_ratios(gamma_predictions, income, np.array(LEVELS)))])


def exam_3e_traces(gamma_chains, ax, target_of_exam_3e=None):
    """The traces should make one level band, and the histograms should follow the posterior"""
    _traces_and_histograms(gamma_chains, target_of_exam_3e, ("α", "β"), ax)


def exam_3e_pairs(gamma_chains, ax):
    """A thin ridge of pairs is slow to explore, and autocorrelation should soon fall to 0"""
    _pairs_and_autocorrelation(gamma_chains, ("α", "β"), ax)


def exam_3e_diagnostics(gamma_chains):
    """How the chains mixed: want an effective sample size of 400 or more, and an R-hat of 1.01 or less"""
    return _diagnostics(gamma_chains, ("α", "β"))


def exam_3f_interval(income, clt_interval):
    """The CLT's 95% interval for the mean income"""
    return _table(["", "Low", "High"], [("θ", clt_interval(income, 0.95))])


def exam_3g_coverage(income, clt_coverage, rng):
    """How often that interval holds the sample mean"""

    def run(size):
        return clt_coverage(income, 0.95, size, rng)

    size = _affordable(run, 10, 10_000, 1000, 200)
    noise = math.sqrt(0.95 * 0.05 / size)  # a slow function's short run may fall below 93% by chance
    return _table(["", "Coverage", "Monte Carlo SE at 95%"], [(f"In {size:,} resamples", [run(size), noise])])


def exam_3h_qq(resampled_means, plot_normal_qq, ax):
    """A Normal qq-plot of the bootstrap means"""
    return plot_normal_qq(resampled_means, ax)


def exam_3i_interval(income, bootstrap_interval, rng):
    """The bootstrap's 95% interval for the mean income"""

    def run(size):
        return bootstrap_interval(income, 0.95, size, rng)

    size = _affordable(run, 10, 10_000, 1000, 200)
    return _table([f"From {size:,} resamples", "Low", "High"], [("θ", run(size))])


def exam_3j_table(
    income,
    income_table,
    lognormal_fit=None,
    lognormal_draws=None,
    gamma_fit=None,
    gamma_draws=None,
    resampled_means=None,
):
    """The mean income θ by six methods, in thousands of dollars"""
    # A missing ingredient is replaced by filler, and the row that comes of it is withheld.
    filler = np.linspace(1, 2, 200).reshape(100, 2)
    table = income_table(
        income,
        (1.0, 1.0) if lognormal_fit is None else tuple(lognormal_fit),
        filler if lognormal_draws is None else lognormal_draws,
        (1.0, 1.0) if gamma_fit is None else tuple(gamma_fit),
        filler if gamma_draws is None else gamma_draws,
        filler[:, 0] if resampled_means is None else resampled_means,
    )
    methods = ("Lognormal ML", "Lognormal Bayes", f"Gamma ML{_whose(gamma_fit)}", "Gamma Bayes", "CLT", "Bootstrap")
    sources = (lognormal_fit, lognormal_draws, gamma_fit, gamma_draws, income, resampled_means)

    def cells(method, source, row):
        if source is None:
            return ["unfinished", "", ""]
        if "ML" in method:
            return [row, "—", "—"]
        estimate, spread, low, high = row
        return [estimate, spread, f"({_figures(low)}, {_figures(high)})"]

    rows = [(parts[0], cells(*parts)) for parts in zip(methods, sources, table, strict=True)]
    return _table(["Method", "Mean or estimate", "SD or SE", "95% interval"], rows)


# The flashcards

SLICE_RANGE = (-4.0, 5.0)
RHO = 2.0
URN = (8, 6, 10)
URN_DRAWS = ((5, 2, 1), (6, 3, 3), (4, 1, 1))
TOLERANCES = (0.8, 0.3, 0.1)


def _chain(step, start):
    def run(size):
        return list(accumulate(range(size - 1), lambda state, _: step(state), initial=start))

    return run(_affordable(run, 50, 10_000, 2000, 500))


def _two_modes(x):
    return np.exp(-2 * (x + 1.5) ** 2) + 0.7 * np.exp(-((x - 2) ** 2) / 1.5)


def slice_chain(slice_step, rng):
    return _chain(lambda x: np.asarray(slice_step(x, _two_modes, *SLICE_RANGE, rng)).item(), 0.0)


def card_10_trace(slice_chain, ax):
    """The slice sampler's trace, on a target with two modes"""
    ax.plot(slice_chain[:300], linewidth=0.8)
    ax.set(xlabel="Iteration", ylabel="x")


def card_10_histogram(slice_chain, ax):
    """Its draws against the target"""
    ax.stairs(*np.histogram(slice_chain, 60, density=True), fill=True, alpha=0.6, label=f"{len(slice_chain):,} draws")
    x, width = np.linspace(*SLICE_RANGE, 400, retstep=True)
    ax.plot(x, _two_modes(x) / (_two_modes(x).sum() * width), "C1", label="Target")
    ax.set(xlabel="x", ylabel="Density")
    ax.legend()


def yule_simon_chain(yule_simon_step, rng):
    return _chain(lambda k: np.asarray(yule_simon_step(k, RHO, rng)).item(), 1)


def yule_simon_masses(yule_simon_pmf):
    return [yule_simon_pmf(k, RHO) for k in range(1, 16)]


def card_20_against_pmf(yule_simon_chain, ax, yule_simon_masses=None):
    """The Yule-Simon chain against its PMF, at ρ = 2"""
    k = np.arange(1, 16)
    shares = (yule_simon_chain[:, None] == k).mean(axis=0)
    ax.bar(k, shares, alpha=0.6, label=f"Share of {len(yule_simon_chain):,} steps")
    if yule_simon_masses is not None:
        ax.plot(k, yule_simon_masses, "C1o", label="PMF")
    ax.set(xlabel="k", ylabel="Probability", yscale="log", xticks=k)
    ax.legend()


def _at_each_tolerance(run, tolerances):
    size = _affordable(lambda size: run(tolerances[-1], size), 20, 3000, 1000, 200)
    return [run(epsilon, size) for epsilon in tolerances]


def _histograms(samples, tolerances, name, ax):
    for sample, epsilon in zip(samples, tolerances, strict=True):
        ax.stairs(*np.histogram(sample, 30, (0, 1), density=True), linewidth=1.8, label=f"ε = {epsilon}")
    ax.set(xlabel=name, ylabel="Density")


def card_32_shrinking(abc_sample, rng, ax):
    """ABC as ε shrinks: 7 successes in 20 trials, and a flat prior"""

    def simulate(theta, rng):
        return rng.binomial(1, theta, 20)

    def run(epsilon, size):
        y = np.repeat([1, 0], [7, 13])
        return abc_sample(y, lambda rng: rng.random(), simulate, np.sum, lambda s, t: abs(s - t), epsilon, size, rng)

    _histograms(np.array(_at_each_tolerance(run, (8, 4, 0)), dtype=float), (8, 4, 0), "θ", ax)
    theta = np.linspace(0, 1, 200)
    ax.plot(theta, 21 * math.comb(20, 7) * theta**7 * (1 - theta) ** 13, "k--", label="Exact posterior")
    ax.legend()


def urn_weights(wallenius_abc, rng):
    def run(epsilon, size):
        return wallenius_abc(np.array(URN_DRAWS), np.array(URN), 1.0, epsilon, size, rng)

    return _at_each_tolerance(run, TOLERANCES)


def card_38_shrinking(urn_weights, ax):
    """The ABC posterior of the first Wallenius weight as ε shrinks"""
    _histograms(urn_weights[:, :, 0], TOLERANCES, "ω₁", ax)
    ax.legend()


def card_38_weights(urn_weights):
    """Each weight's mean (SD), for three made-up draws from an urn of 24 balls"""
    rows = [
        (f"ε = {epsilon}", [f"{weight.mean():.2f} ({weight.std():.2f})" for weight in accepted.T])
        for epsilon, accepted in zip(TOLERANCES, urn_weights, strict=True)
    ]
    return _table([f"From {urn_weights.shape[1]:,} draws", "ω₁", "ω₂", "ω₃"], rows)
