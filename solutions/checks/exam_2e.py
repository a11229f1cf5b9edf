import numpy as np
from scipy import special, stats

from grader.authoring.api import (
    Exercise,
    Item,
    barred,
    choice,
    curve,
    draws_from,
    estimates,
    histogram,
    inputs,
    integers,
    laws,
    matches,
    plots,
    reals,
    seeded,
    vectors,
    view,
)

from ._poll import COUNTS, DIFFUSE, POLL, PRIORS, THE_POLL, TYPES

SHARES = ["θ₁", "θ₂", "θ₃", "θ₄", "θ₅", "θ₆"]
FEW, FIRM = np.array([5, 3, 1]), np.array([0.5, 4.0, 2.0])  # so little data that the prior shows


def dirichlet_views(alpha):
    p = len(alpha)
    views = [view(SHARES[j], f"x[{j}]", laws.of(stats.beta(a, alpha.sum() - a))) for j, a in enumerate(alpha)]
    if p > 2:
        views.append(view("θ₁ / (θ₁ + θ₂)", "x[0] / (x[0] + x[1])", laws.of(stats.beta(*alpha[:2]))))
    return [*views, view("the sum of the θⱼ", " + ".join(f"x[{j}]" for j in range(p)), laws.exactly(1))]


def posterior_views(counts, alpha):
    margin = view("the last column minus (θ₁ − θ₂)", f"x[{len(counts)}] - x[0] + x[1]", laws.exactly(0))
    return [*dirichlet_views(alpha + counts), margin]


def lead_views(counts, alpha, size):
    chance = stats.beta.sf(0.5, *(alpha + counts)[:2])
    return [
        view("the estimate", "x[0]", laws.share(chance, size)),
        view("the MCSE minus √(p̂(1 − p̂)/size)", "x[1] - sqrt(abs(x[0] * (1 - x[0])) / size)", laws.exactly(0)),
    ]


def monitored(counts, size, rng):
    theta = rng.dirichlet(counts + 0.01, size)
    return np.column_stack([theta, theta[:, 0] - theta[:, 1]])


def draws_band(means, sds):
    """Rounding decides an exact tie, and 1.96 may be written to more places."""
    needed = np.max((1.96 * sds / (0.005 * 10 ** np.floor(np.log10(np.abs(means))))) ** 2)
    return np.ceil(needed * (1 - 5e-5)), np.ceil(needed * (1 + 1e-9))


def summary_band(draws):
    """Either divisor for the SD, and the order statistics on each side of a quantile."""
    size, ordered = len(draws), np.sort(draws, axis=0)
    places = size * np.array([0.025, 0.975])

    def table(ddof, rows):
        sd = draws.std(axis=0, ddof=ddof)
        return np.column_stack([draws.mean(axis=0), sd, sd / np.sqrt(size), *ordered[rows.astype(int)]])

    return table(0, np.floor(places - 1e-6) - 1), table(1, np.ceil(places + 1e-6))


def comparison_marks(margins, estimate, se):
    span = (estimate - 1.9 * se, estimate + 1.9 * se)
    normal = curve(
        "the normal density", stats.norm(estimate, se).pdf, estimate - 10 * se, estimate + 10 * se, span=span
    )
    return [histogram(margins, min_bins=10), normal]


POLL_DRAWS = monitored(POLL, 1000, np.random.default_rng(1988))


def any_comparison(rng):
    """At any scale. The draws reach 2 SDs to each side, and may go much further."""
    estimate, se = round(rng.uniform(-0.5, 0.5), 3), float(f"{rng.choice([0.006, 0.02, 0.04]) * rng.uniform(1, 2):.2g}")
    centre, spread = [(0.3, 1.1), (-2.5, 1.5), (1.5, 2)][rng.integers(3)]
    scores = np.append(rng.normal(centre, spread, rng.choice([198, 998])), [-2.1, 2.1])
    return {"margins": estimate + se * rng.permutation(scores), "estimate": estimate, "se": se}


CLOSE_RACE = 0.006 * special.ndtri(np.linspace(0.005, 0.995, 200))  # narrow, and on both sides of 0
COMPARISONS = (
    inputs(seeded(any_comparison))
    .pin(margins=POLL_DRAWS[:, 3], estimate=0.0995, se=0.0249)
    .pin(margins=CLOSE_RACE + 0.001, estimate=0.001, se=0.006)
    .take(2)
)


def any_draws(rng):
    """From a few people or from many, with any candidate ahead."""
    counts = np.exp(rng.uniform(0, rng.choice([2, 4, 6.9]), rng.integers(2, 7))).round()
    return monitored(counts, rng.choice([200, 1000, rng.integers(200, 1001)]), rng)


def any_means(count, _places, _figures, rng):
    return np.array(
        [float(f"{rng.choice([-1, 1]) * figures}e{place}") for figures, place in zip(_figures, _places, strict=True)]
    )


def close_race(_counts, _lead):
    return np.array([_counts[0], np.clip(round(_counts[0] + _lead * (2 * _counts[0]) ** 0.5), 1, 1000), *_counts[2:]])


ALPHAS = (
    inputs(**TYPES, alpha=vectors(reals(0.5, 2000, log=True), "p"))
    .pin(alpha=np.array([0.5, 2.0, 5.0]))
    .pin(alpha=np.array([52.0, 2000.0]))  # a large shape is still skewed
    .pin(alpha=POLL + DIFFUSE)
    .pin(alpha=np.array([0.5, 0.6, 0.5, 0.5, 0.5, 2000.0]))  # a slight shift in every shape adds up in the last share
)
ANY_POLL = {**TYPES, "counts": COUNTS, "alpha": PRIORS}
POSTERIORS = inputs(**ANY_POLL).pin(counts=FEW, alpha=FIRM).pin(counts=POLL, alpha=DIFFUSE).take(12)
CLOSE_RACES = (
    inputs(**TYPES, alpha=PRIORS, _counts=COUNTS, _lead=reals(-3, 3), counts=close_race, size=integers(50, 200))
    .where(lambda counts, alpha: abs(np.diff((counts + alpha)[:2])[0]) < 3 * (counts + alpha)[:2].sum() ** 0.5)
    .pin(counts=FEW, alpha=FIRM, size=200)
    .pin(counts=POLL, alpha=DIFFUSE, size=100)
    .pin(counts=np.array([1, 5, 2]), alpha=DIFFUSE, size=200)  # a skewed posterior, far from normal
    .pin(counts=np.array([6, 6, 20]), alpha=FIRM, size=50)
    .pin(counts=np.array([121, 83, 5]), alpha=DIFFUSE, size=200)
)
EXACT = (
    inputs(**ANY_POLL)
    .pin(counts=POLL, alpha=DIFFUSE)
    .pin(counts=FEW, alpha=FIRM)
    .pin(counts=np.array([1000, 990]), alpha=np.array([0.01, 30.0]))
)
QUANTITIES = (
    inputs(
        count=integers(1, 7),
        _places=vectors(integers(-3, 1), "count"),
        _figures=vectors(reals(1.001, 9.999), "count"),
        means=any_means,
        _spreads=vectors(reals(0.0005, 1, log=True), "count"),
        sds=lambda _spreads, _places: (_spreads * 10.0**_places).round(12),
    )
    .pin(means=np.array([0.5024, 0.4029, 0.09468, 0.09951]), sds=np.array([0.01314, 0.01289, 0.007694, 0.02487]))
    .pin(means=np.array([-2.5]), sds=np.array([0.031]))
    .take(80)
)
NARROW = monitored(np.array([1000, 1, 900, 1000]), 200, np.random.default_rng(2))
SUMMARIES = inputs(draws=seeded(any_draws)).pin(draws=NARROW).pin(draws=POLL_DRAWS).take(8)
COLUMNS = (
    inputs(draws=seeded(any_draws), column=lambda draws: integers(0, draws.shape[1] - 1))
    .pin(draws=POLL_DRAWS, column=3)
    .pin(draws=monitored(np.array([1, 9]), 200, np.random.default_rng(1)), column=2)  # wide, and below 0
    .pin(draws=NARROW, column=1)
    .pin(draws=monitored(np.array([90, 5, 40, 12, 25, 7]), 200, np.random.default_rng(3)), column=6)  # the last of most
    .take(2)
)
OWN_SAMPLER = barred("dirichlet", reason="Build the draws from Gamma variables yourself.")
WHY_IID = choice(
    a="MCMC works on a constrained space too. Ask what it is for, and whether that need arises here.",
    b="Nothing here leans on a normal approximation: the same method works for a poll of ten people.",
    d="The θⱼ sum to 1, so they are dependent. In IID sampling it is the whole vectors that are independent.",
)
WHY_SO_MANY = choice(
    b="Being near 1/2 gives θ₁ a large SD, but its third figure is only the third decimal place.",
    c="Its third figure is the fourth decimal place, but look for another such mean with a larger SD.",
    d="The MCSE of one mean is its own SD over √M. Correlation between the columns plays no part.",
)
TEXTBOOK = choice(
    THE_POLL,
    a="The uniform prior does pull γ towards 0, but work out how far, in posterior SDs.",
    b="Equal αⱼ do not cancel: they enlarge the total. Try margin_moments with every αⱼ = 500.",
    c="The uniform prior is worth three people. Set that beside the size of the poll.",
    d="Compare the two results of margin_moments again.",
)
AGAINST_ML = choice(
    THE_POLL,
    a="The MCSE shrinks with M, but the posterior SD does not. It is the SD that answers to an SE.",
    b="Compare the posterior mean and SD with the MLE and its SE again.",
    c="Try a poll of five people, or a firm prior: conjugacy alone does not make them agree.",
    d="Work out how far a prior worth 0.03 of a person moves the mean: it is too little to see.",
)
ZERO_MCSE = choice(
    a="The posterior density is positive at negative γ too. The MCSE is itself an estimate, and fails at p̂ = 1.",
    b="A correct sampler does this in most runs of that length. Think how rare the other outcome is.",
    d="The draws agree on γ's sign, not on its size. The MCSE measures the simulation's error, not the spread.",
)
RACE = choice(
    THE_POLL,
    a="Look again at the posterior probability that γ > 0.",
    b="A lead means θ₁ > θ₂. Whether θ₁ is above 1/2 is another question.",
    c="The posterior describes opinion when the poll was taken, not votes cast later.",
    d="That mistakes the MCSE for the uncertainty about γ, which more draws do not reduce.",
)
EXACT_AGAINST_SIMULATED = choice(
    a="The estimate is a mean of indicators of the event, so it is unbiased at any M.",
    b="The formula is exact for every poll and prior: it uses no normal approximation.",
    c="A longer run shrinks the error and the MCSE together. Their ratio does not shrink.",
)

EXERCISE = Exercise(
    points=100,
    extra=10,
    items=[
        Item("why_iid_suffices", points=8, checks=[WHY_IID]),
        Item(
            "sample_dirichlet",
            points=16,
            checks=[draws_from(dirichlet_views, ALPHAS, n=3000, largest_size=1000), OWN_SAMPLER],
        ),
        Item(
            "poll_posterior_draws",
            points=10,
            checks=[draws_from(posterior_views, POSTERIORS, n=2000, largest_size=1000)],
        ),
        Item("draws_for_three_figures", points=8, checks=[matches(QUANTITIES, between=draws_band)]),
        Item("what_sets_the_draws", points=4, checks=[WHY_SO_MANY]),
        Item("summarise_poll_draws", points=10, checks=[matches(SUMMARIES, between=summary_band)]),
        Item(
            "plot_poll_column",
            points=6,
            checks=[plots(lambda draws, column: [histogram(draws[:, column], min_bins=10)], COLUMNS)],
        ),
        Item("margin_moments", points=5, checks=[matches(EXACT)]),
        Item("against_the_textbook", points=3, checks=[TEXTBOOK]),
        Item("plot_margin_against_ml", points=5, checks=[plots(comparison_marks, COMPARISONS)]),
        Item("poll_bayes_against_ml", points=4, checks=[AGAINST_ML]),
        Item("prob_lead", points=13, checks=[estimates(lead_views, CLOSE_RACES, n=100, seconds=0.5)]),
        Item("when_mcse_is_zero", points=3, checks=[ZERO_MCSE]),
        Item("state_of_the_race", points=5, checks=[RACE]),
        Item("prob_lead_exact", points=7, extra=True, checks=[matches(EXACT, atol=1e-8)]),
        Item("exact_against_simulated_lead", points=3, extra=True, checks=[EXACT_AGAINST_SIMULATED]),
    ],
)
