import math

import numpy as np
from scipy import optimize, special, stats

from grader.authoring.variants import correct, mistake

SCALE = "β is a rate. It has been used as a scale, which is 1 / β."
LOC = "scipy's gamma reads its third argument as `loc`, a shift, where R's dgamma reads a rate. Pass scale=1 / beta."
GAMMA = "The normalising constant enters as log Γ(α), not Γ(α)."


def log_density(y, alpha, beta):
    return alpha * np.log(beta) - special.gammaln(alpha) + (alpha - 1) * np.log(y) - beta * y


def bars_and_grid(y, ax, density=True):
    ax.stairs(*np.histogram(y, 80, density=density))
    return np.linspace(min(y), max(y), 400)


def best_shape(y):
    gap = np.log(np.mean(y)) - np.mean(np.log(y))
    return optimize.brentq(lambda alpha: np.log(alpha) - special.digamma(alpha) - gap, 1e-3, 1e6)


def second_derivatives(alpha, beta):
    return np.array([[-special.polygamma(1, alpha), 1 / beta], [1 / beta, -alpha / beta**2]])


@mistake("gamma_loglik_term", SCALE)
def term_with_scale(y, alpha, beta):
    return log_density(y, alpha, 1 / beta)


@mistake("gamma_loglik_term", GAMMA)
def term_with_gamma(y, alpha, beta):
    return log_density(y, alpha, beta) + math.lgamma(alpha) - math.gamma(alpha)


@mistake("gamma_loglik_term", "That is the density. Return its log.")
def term_not_logged(y, alpha, beta):
    return np.exp(log_density(y, alpha, beta))


@mistake("gamma_loglik_term", LOC)
def term_with_loc(y, alpha, beta):
    return stats.gamma.logpdf(y, alpha, beta)


@correct("gamma_loglik_term")
def log_of_the_formula(y, alpha, beta):
    return math.log(beta**alpha * y ** (alpha - 1) * math.exp(-beta * y) / math.gamma(alpha))


@correct("gamma_loglik_term")
def scipy_term(y, alpha, beta):
    return stats.gamma.logpdf(y, alpha, scale=1 / beta)


@mistake("gamma_loglik", SCALE)
def sum_with_scale(alpha, beta, y):
    return log_density(y, alpha, 1 / beta).sum()


@mistake("gamma_loglik", "Every observation brings its own −log Γ(α), so the sum has n of them.")
def one_constant(alpha, beta, y):
    return log_density(y, alpha, beta).sum() + (len(y) - 1) * math.lgamma(alpha)


@mistake("gamma_loglik", "The term −Σ log yᵢ is missing. It does not move the peak, but no term may be dropped here.")
def term_dropped(alpha, beta, y):
    return log_density(y, alpha, beta).sum() + np.log(y).sum()


@mistake("gamma_loglik", "That is minus the log-likelihood. Change the sign only where an optimiser needs it.")
def negated(alpha, beta, y):
    return -log_density(y, alpha, beta).sum()


@correct("gamma_loglik")
def term_by_term(alpha, beta, y):
    return sum(math.log(beta**alpha * v ** (alpha - 1) * math.exp(-beta * v) / math.gamma(alpha)) for v in y)


@correct("gamma_loglik")
def scipy_sum(alpha, beta, y):
    return stats.gamma.logpdf(y, alpha, scale=1 / beta).sum()


@mistake("plot_gamma_fit", LOC)
def curve_with_loc(y, alpha, beta, ax):
    grid = bars_and_grid(y, ax)
    ax.plot(grid, np.exp(log_density(grid - beta, alpha, 1)))


@mistake("plot_gamma_fit", SCALE)
def curve_with_scale(y, alpha, beta, ax):
    grid = bars_and_grid(y, ax)
    ax.plot(grid, np.exp(log_density(grid, alpha, 1 / beta)))


@mistake("plot_gamma_fit", "That curve is the log of the density. Exponentiate it.")
def curve_of_logs(y, alpha, beta, ax):
    grid = bars_and_grid(y, ax)
    ax.plot(grid, log_density(grid, alpha, beta))


@mistake("plot_gamma_fit", "Beside counts, a density is too small to see. Put the bars on the density scale.")
def over_counts(y, alpha, beta, ax):
    grid = bars_and_grid(y, ax, density=False)
    ax.plot(grid, np.exp(log_density(grid, alpha, beta)))


@mistake("plot_gamma_fit", None)
def the_exams_parameters(y, alpha, beta, ax):
    grid = bars_and_grid(y, ax)
    ax.plot(grid, np.exp(log_density(grid, 1.305, 0.01575)))


@correct("plot_gamma_fit")
def frozen_from_zero(y, alpha, beta, ax):
    ax.hist(y, 50, density=True)
    grid = np.linspace(0, max(y), 200)
    ax.plot(grid, stats.gamma(alpha, scale=1 / beta).pdf(grid))


@correct("plot_gamma_fit")
def shaded(y, alpha, beta, ax):
    grid = bars_and_grid(y, ax)
    ax.fill_between(grid, np.exp(log_density(grid, alpha, beta)), alpha=0.3)


@mistake("gamma_mle", "The second number is the scale, as scipy's fit reports it. The rate β is its reciprocal.")
def scale_returned(y):
    return best_shape(y), np.mean(y) / best_shape(y)


@mistake("gamma_mle", "Matching the mean and variance gives a good place to start, but not the likelihood's peak.")
def moments(y):
    return np.mean(y) ** 2 / np.var(y), np.mean(y) / np.var(y)


@mistake("gamma_mle", "Those are log α and log β. Transform back after the search.")
def left_in_logs(y):
    return np.log([best_shape(y), best_shape(y) / np.mean(y)])


@correct("gamma_mle")
def nelder_mead(y):
    def loss(point):
        return -log_density(y, *point).sum() if min(point) > 0 else np.inf

    return optimize.minimize(loss, [1, 1], method="Nelder-Mead").x


@correct("gamma_mle")
def bfgs_on_logs(y):
    return np.exp(optimize.minimize(lambda logs: -log_density(y, *np.exp(logs)).sum(), [0, 0]).x)


@correct("gamma_mle")
def scipy_fit(y):
    alpha, _, scale = stats.gamma.fit(y, floc=0)
    return alpha, 1 / scale


@mistake("gamma_hessian", "That is the Hessian of minus the log-likelihood, the information. Change its sign.")
def information(alpha, beta, y):
    return -len(y) * second_derivatives(alpha, beta)


@mistake("gamma_hessian", "That is one observation's Hessian. The log-likelihood is a sum of n terms.")
def one_observation(alpha, beta, y):
    return second_derivatives(alpha, beta)


@mistake("gamma_hessian", "The digamma function is the first derivative of log Γ. The Hessian needs the second.")
def digamma_for_trigamma(alpha, beta, y):
    return len(y) * np.array([[-special.digamma(alpha), 1 / beta], [1 / beta, -alpha / beta**2]])


@correct("gamma_hessian")
def by_differences(alpha, beta, y):
    point = np.array([alpha, beta])
    steps = np.diag(1e-3 * point)

    def mixed(a, b):
        corners = sum(i * j * log_density(y, *(point + i * a + j * b)).sum() for i in (1, -1) for j in (1, -1))
        return corners / (4 * a.sum() * b.sum())

    return [[mixed(a, b) for b in steps] for a in steps]


@correct("gamma_hessian")
def trigamma_by_series(alpha, beta, y):
    n, trigamma = len(y), sum((alpha + k) ** -2 for k in range(200)) + 1 / (alpha + 199.5)
    return (-n * trigamma, n / beta), (n / beta, -n * alpha / beta / beta)
