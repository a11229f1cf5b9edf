"""The poll by Monte Carlo.

In October 1988, 1,447 American adults were asked whom they wanted as president: 727 said Bush,
583 Dukakis, and 137 someone else or nobody. The counts N = (n₁, …, nₚ) are Multinomial(n, θ), and
γ = θ₁ − θ₂ is the margin by which the first candidate leads the second. Under a Dirichlet(α) prior
the posterior of θ is Dirichlet(α + N). For the real poll, use the diffuse prior αⱼ = 0.01.

`counts` is an integer array of p counts, each from 1 to 1,000, and `alpha` is an array of p
parameters.
"""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator
from scipy.special import betainc


def why_iid_suffices() -> str:
    """Given a valid Dirichlet sampler, why does this model need no MCMC?

    a) The shares sum to 1, and a constraint of that kind rules out a Markov chain.
    b) The posterior is normal in so large a sample, and the sampler relies on that.
    c) The posterior is in the prior's family, so whole vectors can be drawn straight from it.
    d) The shares are independent in the posterior, so each can be drawn from its Beta law.
    """
    return "c"


def sample_dirichlet(alpha: np.ndarray, size: int, rng: Generator) -> np.ndarray:
    """Return `size` independent draws from Dirichlet(α), as the rows of a (size, p) array.

    For one draw, take independent gⱼ ~ Gamma(shape αⱼ, rate 1), and put θⱼ = gⱼ / (g₁ + … + gₚ).

    >>> sample_dirichlet(np.array([0.5, 2.0, 5.0]), 4, rng).shape
    (4, 3)
    """
    g = rng.standard_gamma(alpha, (size, len(alpha)))
    return g / g.sum(axis=1, keepdims=True)


def poll_posterior_draws(
    counts: np.ndarray,
    alpha: np.ndarray,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Return `size` independent posterior draws, as a (size, p + 1) array.

    Each row is θ₁, …, θₚ and then that same draw's γ.

    >>> poll_posterior_draws(np.array([727, 583, 137]), np.full(3, 0.01), 5, rng).shape
    (5, 4)
    """
    theta = sample_dirichlet(alpha + counts, size, rng)
    return np.column_stack([theta, theta[:, 0] - theta[:, 1]])


def draws_for_three_figures(means: np.ndarray, sds: np.ndarray) -> int:
    """Return the least number M of IID draws that gives every mean to three significant figures.

    A pilot run has found these posterior means and SDs for `count` quantities. Call a mean reliable
    when 1.96 Monte Carlo standard errors come to at most half a unit in its third significant
    figure: 0.0005 for a mean of 0.502, say, and 0.05 for −47. Each mean is from 0.001 to 100 in
    size, of either sign, and not a power of ten. Each SD is positive.

    >>> draws_for_three_figures(np.array([0.502]), np.array([0.01]))
    1537
    """
    half_unit = 0.5 * 10 ** (np.floor(np.log10(np.abs(means))) - 2)
    return int(np.ceil(np.max((1.96 * sds / half_unit) ** 2)))


def what_sets_the_draws() -> str:
    """Justify M for the real poll. Which of the four posterior means needs most draws, and why?

    Go by the exact means, not a pilot's: one of them is just below a power of ten.

    a) γ: its SD is the largest, measured in units of its third figure.
    b) θ₁: its mean is the nearest to 1/2, which is where a share varies most.
    c) θ₃: its mean is the smallest, so it rests on the fewest of the people.
    d) θ₂: it is correlated with both of the other shares, and with γ too.
    """
    return "a"


def summarise_poll_draws(draws: np.ndarray) -> np.ndarray:
    """Summarise each column of `draws`, which has 200 to 1,000 rows of IID draws of θ₁, …, θₚ, γ.

    Return a (p + 1, 5) array with a row for each quantity: its mean, its SD, the Monte Carlo
    standard error of that mean, and the low and high ends of its central 95% interval, as quantiles
    of the draws. Either divisor for the SD passes, as does any usual rule for quantiles.

    >>> summarise_poll_draws(rng.random((200, 4))).shape
    (4, 5)
    """
    sd = draws.std(axis=0, ddof=1)
    low, high = np.quantile(draws, [0.025, 0.975], axis=0)
    return np.column_stack([draws.mean(axis=0), sd, sd / np.sqrt(len(draws)), low, high])


def plot_poll_column(draws: np.ndarray, column: int, ax: Axes) -> None:
    """Draw a histogram of one column of `draws`, on the density scale, with at least 10 bins.

    `draws` is as above, and `column` counts from 0: it is 0 for θ₁, and p for γ.

    >>> plot_poll_column(rng.random((200, 4)), 3, ax)
    """
    ax.stairs(*np.histogram(draws[:, column], 40, density=True), fill=True)
    name = "γ" if column == draws.shape[1] - 1 else f"θ{'₁₂₃₄₅₆'[column]}"
    ax.set(xlabel=name, ylabel="Posterior density")


def margin_moments(counts: np.ndarray, alpha: np.ndarray) -> tuple[float, float]:
    """Return the exact posterior (mean, SD) of γ.

    If θ ~ Dirichlet(a), with A = Σ aⱼ and mⱼ = aⱼ / A, then E(θⱼ) = mⱼ,
    Var(θⱼ) = mⱼ(1 − mⱼ) / (A + 1) and, for i ≠ j, Cov(θᵢ, θⱼ) = −mᵢmⱼ / (A + 1).

    >>> np.round(margin_moments(np.array([4, 1, 1]), np.array([1.0, 2.0, 1.0])), 4)
    array([0.2   , 0.2629])
    """
    a = alpha + counts
    first, second = a[:2] / a.sum()
    return first - second, np.sqrt((first + second - (first - second) ** 2) / (a.sum() + 1))


def against_the_textbook(counts: np.ndarray) -> str:
    """A textbook has a histogram of 1,000 draws of γ for this poll, with the prior α = (1, 1, 1).

    You don't need the book: redraw its figure with your functions, and use margin_moments under
    both priors. `counts` is the real poll. How does the book's posterior for γ compare with yours?

    a) It is nearer to 0 by over a tenth of an SD, as a flat prior pulls the shares together.
    b) It matches to a tenth of an SD, as a prior with equal αⱼ cancels out of a difference.
    c) It is narrower by over a tenth of an SD, as its prior is a hundred times as strong.
    d) It matches to a tenth of an SD, as the αⱼ of both priors are small beside the counts.
    """
    mean, sd = margin_moments(counts, np.full(len(counts), 0.01))
    book_mean, book_sd = margin_moments(counts, np.ones(len(counts)))
    if abs(book_mean - mean) > sd / 10:
        return "a"
    return "d" if abs(book_sd - sd) <= sd / 10 else "c"


def plot_margin_against_ml(margins: np.ndarray, estimate: float, se: float, ax: Axes) -> None:
    """Draw the posterior of γ, and over it the answer that maximum likelihood gives.

    Show `margins`, 200 to 1,000 draws of γ, as a density histogram with at least 10 bins. Add the
    normal density with mean `estimate` and SD `se`, reaching at least 2 SDs to each side. The draws
    reach that far too. The estimate is within ±0.5, and se is from 0.006 to 0.08.

    >>> plot_margin_against_ml(rng.normal(0.1, 0.02, 200), 0.1, 0.02, ax)
    """
    ax.stairs(*np.histogram(margins, 40, density=True), fill=True, label="Posterior")
    z = np.linspace(-4, 4, 161)
    ax.plot(estimate + se * z, np.exp(-(z**2) / 2) / (se * np.sqrt(2 * np.pi)), "C1", label="ML")
    ax.set(xlabel="γ", ylabel="Density")
    ax.legend()


def poll_bayes_against_ml(counts: np.ndarray) -> str:
    """For the real poll, `counts`, how do the Bayesian and ML answers for γ compare, and why?

    a) The posterior is much narrower, since its spread shrinks as the draws add up.
    b) They nearly coincide, since the prior is weak and the likelihood is close to normal.
    c) They nearly coincide, since a conjugate prior leaves the likelihood's peak in place.
    d) The posterior is visibly nearer to 0, since the prior treats the candidates alike.
    """
    mean, sd = margin_moments(counts, np.full(len(counts), 0.01))
    return "b" if abs(mean - (counts[0] - counts[1]) / counts.sum()) < sd / 10 else "d"


def prob_lead(
    counts: np.ndarray,
    alpha: np.ndarray,
    size: int,
    rng: Generator,
) -> tuple[float, float]:
    """Estimate P(γ > 0 | N) from `size` posterior draws. Return (estimate, mcse).

    The estimate p̂ is the share of the draws with θ₁ > θ₂, and its Monte Carlo standard error is
    √(p̂(1 − p̂)/size). For the real poll, try far more draws than the grader asks for.

    >>> prob_lead(np.array([900, 100, 50]), np.full(3, 0.01), 100, rng)
    (1.0, 0.0)
    """
    share = np.mean(poll_posterior_draws(counts, alpha, size, rng)[:, -1] > 0)
    return share, np.sqrt(share * (1 - share) / size)


def when_mcse_is_zero() -> str:
    """With 10,000 draws for the real poll, prob_lead often returns (1.0, 0.0). What follows?

    a) P(γ ≤ 0 | N) is 0, since the estimate has no Monte Carlo error.
    b) The sampler is probably failing to reach the posterior's lower tail.
    c) P(γ ≤ 0 | N) is probably less than about 3 in 10,000.
    d) The posterior SD of γ is probably close to 0, since the draws agree.
    """
    return "c"


def state_of_the_race(counts: np.ndarray) -> str:
    """What does the posterior for the real poll, `counts`, say about the race in October 1988?

    a) Bush was very probably ahead, by a margin that is known to within about five points.
    b) It was too close to call, since the 95% interval for θ₁ reaches below 1/2.
    c) Bush would very probably win the election, with the chance that prob_lead gives.
    d) Bush was very probably ahead, by a margin that more draws would fix to a tenth of a point.
    """
    return "a" if prob_lead_exact(counts, np.full(len(counts), 0.01)) > 0.99 else "b"


def prob_lead_exact(counts: np.ndarray, alpha: np.ndarray) -> float:
    """Return P(γ > 0 | N) without simulation. It has a closed form in one special function.

    To find it, write the event θ₁ > θ₂ in terms of the Gamma variables behind a Dirichlet draw.

    >>> round(prob_lead_exact(np.array([2, 1, 4]), np.ones(3)), 4)
    0.6875
    """
    a = alpha + counts
    return betainc(a[1], a[0], 0.5)  # θ₂ / (θ₁ + θ₂) is Beta(a₂, a₁)


def exact_against_simulated_lead() -> str:
    """For the real poll, run prob_lead with a million draws. How does it compare with the formula?

    a) It is typically several MCSEs too high, as simulation undersamples a far tail.
    b) It is typically several MCSEs too low, as the formula is a large-sample limit.
    c) It is typically within a hundredth of an MCSE, as the run is so long.
    d) It is typically an MCSE or so away, as the number of draws in the tail is random.
    """
    return "d"


# Why is IID sampling enough here? Justify your M. Compare your posterior for γ with the textbook's
# and with maximum likelihood, and say where the race stood.
WRITTEN_2E = """
The posterior is a Dirichlet, from which normalised Gammas give exact and independent draws, so a
Markov chain has nothing to add. A mean's Monte Carlo error is its SD over √M. The margin has the
largest SD and needs four decimal places, so it sets M, at close to a million.

The textbook's uniform prior is worth three people and ours almost none, so beside this sample the
two posteriors look the same. For that reason, and because the likelihood is nearly normal, the
posterior means, SDs and intervals all but equal their ML counterparts.

Bush was almost surely ahead when the poll was taken, by something like five to fifteen points.
That is a statement about opinion on those days, if the sample was random, and not a forecast.
"""
