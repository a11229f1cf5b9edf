import math
import statistics

import numpy as np
from scipy import integrate, optimize, stats

from grader.authoring.variants import correct, mistake

AS_SD = "sigma2 is the variance σ². It has been used where σ, its square root, belongs."
NO_JACOBIAN = "That is the Normal density of log y. The density of y itself has a further factor."
LOC = "scipy's lognorm takes s = σ and scale = exp(μ). Its `loc` shifts the whole law, and is not μ."


def density_at(y, mu, sigma):
    return np.exp(-0.5 * ((np.log(y) - mu) / sigma) ** 2) / (y * sigma * math.sqrt(2 * math.pi))


def bars_and_grid(y, ax, density=True):
    ax.stairs(*np.histogram(y, 80, density=density))
    return np.linspace(min(y), max(y), 400)


@mistake("lognormal_density", AS_SD)
def density_with_sd(y, mu, sigma2):
    return density_at(y, mu, sigma2) if y > 0 else 0


@mistake("lognormal_density", NO_JACOBIAN)
def density_of_the_log(y, mu, sigma2):
    return y * density_at(y, mu, sigma2**0.5) if y > 0 else 0


@mistake("lognormal_density", "The formula holds only for y > 0. Elsewhere the density is 0.")
def no_support(y, mu, sigma2):
    return density_at(y, mu, sigma2**0.5)


@mistake("lognormal_density", LOC)
def mu_as_loc(y, mu, sigma2):
    return stats.lognorm.pdf(y, sigma2**0.5, mu)


@correct("lognormal_density")
def scipy_density(y, mu, sigma2):
    return stats.lognorm.pdf(y, math.sqrt(sigma2), scale=math.exp(mu))


@correct("lognormal_density")
def from_the_normal(y, mu, sigma2):
    return statistics.NormalDist(mu, sigma2**0.5).pdf(math.log(y)) / y if y > 0 else 0


@mistake("lognormal_mean", "exp(μ) is the median. The long right tail puts the mean above it.")
def median_for_mean(mu, sigma2):
    return math.exp(mu)


@mistake("lognormal_mean", "sigma2 is already σ². It has been squared again.")
def squared_again(mu, sigma2):
    return math.exp(mu + sigma2**2 / 2)


@mistake("lognormal_mean", "Only σ² is halved, not μ. Check the brackets.")
def both_halved(mu, sigma2):
    return math.exp((mu + sigma2) / 2)


@correct("lognormal_mean")
def as_a_product(mu, sigma2):
    return math.e**mu * math.sqrt(math.exp(sigma2))


@correct("lognormal_mean")
def by_quadrature(mu, sigma2):
    return integrate.quad(lambda z: math.exp(mu + sigma2**0.5 * z - z * z / 2), -12, 14)[0] / math.sqrt(2 * math.pi)


@mistake("lognormal_mle", "Dividing by n − 1, as R's var does, gives the unbiased estimate of σ², not the MLE.")
def unbiased_variance(y):
    return np.log(y).mean(), np.log(y).var(ddof=1)


@mistake("lognormal_mle", "The second number is σ. Return the variance σ².")
def sd_returned(y):
    return np.log(y).mean(), np.log(y).std()


@mistake("lognormal_mle", "μ and σ² are the mean and variance of the logs, not of the incomes themselves.")
def logs_forgotten(y):
    return y.mean(), y.var()


@mistake("lognormal_mle", "The logs come first: the mean of the logs is not the log of the mean.")
def logs_last(y):
    return np.log(y.mean()), np.log(y.var())


@correct("lognormal_mle")
def in_plain_python(y):
    logs = [math.log(value) for value in y]
    return [statistics.fmean(logs), statistics.pvariance(logs)]


@correct("lognormal_mle")
def scipy_fit(y):
    sigma, _, scale = stats.lognorm.fit(y, floc=0)
    return math.log(scale), sigma**2


@correct("lognormal_mle")
def by_search(y):
    def loss(point):
        mu, sigma2 = point
        return np.sum(np.log(sigma2) + (np.log(y) - mu) ** 2 / sigma2) / 2 if sigma2 > 0 else np.inf

    return optimize.minimize(loss, [1, 1], method="Nelder-Mead").x


@mistake("plot_lognormal_fit", AS_SD)
def curve_with_sd(y, mu, sigma2, ax):
    grid = bars_and_grid(y, ax)
    ax.plot(grid, density_at(grid, mu, sigma2))


@mistake("plot_lognormal_fit", NO_JACOBIAN)
def curve_of_the_log(y, mu, sigma2, ax):
    grid = bars_and_grid(y, ax)
    ax.plot(grid, grid * density_at(grid, mu, sigma2**0.5))


@mistake("plot_lognormal_fit", "Beside counts, a density is too small to see. Put the bars on the density scale.")
def over_counts(y, mu, sigma2, ax):
    grid = bars_and_grid(y, ax, density=False)
    ax.plot(grid, density_at(grid, mu, sigma2**0.5))


@mistake("plot_lognormal_fit", None)
def joined_in_data_order(y, mu, sigma2, ax):
    bars_and_grid(y, ax)
    ax.plot(y, density_at(y, mu, sigma2**0.5))


@correct("plot_lognormal_fit")
def frozen_from_zero(y, mu, sigma2, ax):
    ax.hist(y, 50, density=True)
    grid = np.linspace(0, max(y), 200)
    ax.plot(grid, stats.lognorm(sigma2**0.5, scale=math.exp(mu)).pdf(grid))


@correct("plot_lognormal_fit")
def dots_at_the_data(y, mu, sigma2, ax):
    bars_and_grid(y, ax)
    ax.scatter(y, density_at(y, mu, sigma2**0.5))


@mistake("lognormal_cdf", AS_SD)
def cdf_with_sd(y, mu, sigma2):
    return statistics.NormalDist(mu, sigma2).cdf(math.log(y))


@mistake("lognormal_cdf", "It is log Y that is Normal. Turn the event Y ≤ y into one about W.")
def cdf_without_log(y, mu, sigma2):
    return statistics.NormalDist(mu, sigma2**0.5).cdf(y)


@mistake("lognormal_cdf", "A probability needs no factor 1/y. That appears only when the CDF is differentiated.")
def cdf_with_jacobian(y, mu, sigma2):
    return statistics.NormalDist(mu, sigma2**0.5).cdf(math.log(y)) / y


@correct("lognormal_cdf")
def by_erf(y, mu, sigma2):
    return (1 + math.erf((math.log(y) - mu) / math.sqrt(2 * sigma2))) / 2


@correct("lognormal_cdf")
def scipy_cdf(y, mu, sigma2):
    return stats.lognorm.cdf(y, sigma2**0.5, scale=math.exp(mu))


@mistake("completed_square", "The term t w moves the centre: m is not μ. Match the terms in w on both sides.")
def centre_unmoved(t, mu, sigma2):
    return mu, t * mu + t**2 * sigma2 / 2


@mistake("completed_square", "m is right. In c, t appears squared in the term with σ²: expand m² in full.")
def t_not_squared(t, mu, sigma2):
    return mu + t * sigma2, t * mu + t * sigma2 / 2


@mistake("completed_square", "m is right, but c has the wrong sign. Put w = m on both sides to check.")
def sign_of_c(t, mu, sigma2):
    return mu + t * sigma2, -t * mu - t**2 * sigma2 / 2


@correct("completed_square")
def matching_constants(t, mu, sigma2):
    m = mu + sigma2 * t
    return m, (m * m - mu * mu) / (2 * sigma2)


@correct("completed_square")
def at_the_peak(t, mu, sigma2):
    m = sigma2 * (t + mu / sigma2)
    return [m, t * m - (m - mu) ** 2 / (2 * sigma2)]
