import numpy as np

from grader.authoring.variants import correct, mistake


def prior_draws(draw_prior, size, rng):
    return np.array([draw_prior(rng) for _ in range(size)])


@mistake(
    "simulated_posterior_mean", "That is the prior mean: the data play no part. Weight each draw by its likelihood."
)
def prior_mean(y, draw_prior, likelihood, size, rng):
    return prior_draws(draw_prior, size, rng).mean()


@mistake("simulated_posterior_mean", "That estimates the top integral alone. It must be divided by the bottom one.")
def top_integral_only(y, draw_prior, likelihood, size, rng):
    thetas = prior_draws(draw_prior, size, rng)
    return np.mean(thetas * likelihood(thetas, y))


@mistake("simulated_posterior_mean", "That is the draw with the highest likelihood: an MLE, not a posterior mean.")
def likeliest_draw(y, draw_prior, likelihood, size, rng):
    thetas = prior_draws(draw_prior, size, rng)
    return thetas[likelihood(thetas, y).argmax()]


@mistake(
    "simulated_posterior_mean",
    "The two integrals use different draws, so their errors add instead of cancelling. Draw once, and use those for "
    "both.",
)
def separate_draws(y, draw_prior, likelihood, size, rng):
    top, bottom = prior_draws(draw_prior, size, rng), prior_draws(draw_prior, size, rng)
    return np.mean(top * likelihood(top, y)) / np.mean(likelihood(bottom, y))


@mistake("simulated_posterior_mean", None)
def ignores_size(y, draw_prior, likelihood, size, rng):
    thetas = prior_draws(draw_prior, 500, rng)
    return np.average(thetas, weights=likelihood(thetas, y))


@correct("simulated_posterior_mean")
def running_sums(y, draw_prior, likelihood, size, rng):
    top = bottom = 0
    for _ in range(size):
        theta = draw_prior(rng)
        weight = likelihood(theta, y)
        top, bottom = top + theta * weight, bottom + weight
    return top / bottom


@correct("simulated_posterior_mean")
def with_a_child_generator(y, draw_prior, likelihood, size, rng):
    thetas = prior_draws(draw_prior, size, np.random.default_rng(rng.integers(2**62)))
    return np.average(thetas, weights=likelihood(thetas, y))
