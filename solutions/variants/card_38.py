import itertools
import math
import random

import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("sample_weight_prior", "`a` is ignored: that is the flat prior, with every parameter 1.")
def flat(colours, a, size, rng):
    return rng.dirichlet(np.ones(colours), size)


@mistake("sample_weight_prior", "Each parameter is a itself. It is not shared out among the colours.")
def shared_out(colours, a, size, rng):
    return rng.dirichlet(np.full(colours, a / colours), size)


@mistake("sample_weight_prior", "The Gamma draws have yet to be divided by their row's total.")
def not_normalised(colours, a, size, rng):
    return rng.gamma(a, size=(size, colours))


@mistake("sample_weight_prior", "Uniform draws divided by their total are not Dirichlet. Gamma draws are.")
def normalised_uniforms(colours, a, size, rng):
    u = rng.random((size, colours))
    return u / u.sum(axis=1, keepdims=True)


@correct("sample_weight_prior")
def normalised_gammas(colours, a, size, rng):
    rows = [[random.gammavariate(a, 1) for _ in range(colours)] for _ in range(size)]
    return [[value / sum(row) for value in row] for row in rows]


@correct("sample_weight_prior")
def broken_stick(colours, a, size, rng):
    left, weights = np.ones(size), []
    for j in range(1, colours):
        weights.append(left * rng.beta(a, (colours - j) * a, size))
        left = left - weights[-1]
    return np.column_stack([*weights, left])


def wallenius(n, m, omega, rng):
    colours = np.repeat(np.arange(len(m)), m)
    times = rng.exponential(size=(len(omega), len(colours))) / omega[:, colours]
    return (times <= np.sort(times)[:, [n - 1]]) @ np.eye(len(m))[colours]


def fisher(n, m, omega, rng):
    results = np.array([x for x in itertools.product(*(range(balls + 1) for balls in m)) if sum(x) == n])
    ways = [math.prod(map(math.comb, m, x)) for x in results]
    cumulative = np.cumsum(ways * np.exp(np.log(omega) @ results.T), axis=1)
    return results[(cumulative < rng.random((len(omega), 1)) * cumulative[:, -1:]).sum(axis=1)]


def multinomial(n, m, omega, rng):
    return rng.multinomial(n, m * omega / (omega @ m)[:, None])


def rejection(draws, m, a, epsilon, size, rng, urn=wallenius, pooled=False):
    kept = np.empty((0, len(m)))
    while len(kept) < size:
        omega = rng.dirichlet([a] * len(m), 2 * size + 50)
        gaps = [(urn(x.sum(), m, omega, rng) - x) / (draws.sum() if pooled else x.sum() * len(draws)) for x in draws]
        kept = np.vstack([kept, omega[np.abs(sum(gaps)).sum(axis=1) / 2 <= epsilon]])
    return kept[:size]


@mistake("wallenius_abc", "Those are draws from the prior: the data reject nothing. After a rejection, draw a new ω.")
def the_prior(draws, m, a, epsilon, size, rng):
    return rng.dirichlet([a] * len(m), size)


@mistake("wallenius_abc", "The distance has lost its ½, which halves the tolerance.")
def no_half(draws, m, a, epsilon, size, rng):
    return rejection(draws, m, a, epsilon / 2, size, rng)


@mistake("wallenius_abc", "The simulator is Fisher's urn. Wallenius's draws the balls in turn, by the weight left.")
def fishers_urn(draws, m, a, epsilon, size, rng):
    return rejection(draws, m, a, epsilon, size, rng, urn=fisher)


@mistake("wallenius_abc", "The simulator puts the balls back. Each draw must change the chances for the next.")
def with_replacement(draws, m, a, epsilon, size, rng):
    return rejection(draws, m, a, epsilon, size, rng, urn=multinomial)


@mistake("wallenius_abc", "The summary pools all the balls. Divide each row by its own total, then average.")
def pooled_summary(draws, m, a, epsilon, size, rng):
    return rejection(draws, m, a, epsilon, size, rng, pooled=True)


@mistake("wallenius_abc", "`a` is ignored: the proposals come from the flat prior.")
def flat_prior(draws, m, a, epsilon, size, rng):
    return rejection(draws, m, 1, epsilon, size, rng)


@mistake("wallenius_abc", None)
def size_counts_proposals(draws, m, a, epsilon, size, rng):
    omega = rng.dirichlet([a] * len(m), size)
    gap = np.mean([(wallenius(x.sum(), m, omega, rng) - x) / x.sum() for x in draws], axis=0)
    return omega[np.abs(gap).sum(axis=1) / 2 <= epsilon]


@correct("wallenius_abc")
def in_batches(draws, m, a, epsilon, size, rng):
    return rejection(draws, m, a, epsilon, size, rng)


@correct("wallenius_abc", slow=True)
def one_at_a_time(draws, m, a, epsilon, size, rng):
    def simulate(n, omega):
        x = np.zeros(len(m))
        for _ in range(n):
            weights = omega * (m - x)
            x[rng.choice(len(m), p=weights / weights.sum())] += 1
        return x

    def summary(table):
        return np.mean([row / row.sum() for row in table], axis=0)

    kept = []
    while len(kept) < size:
        omega = rng.dirichlet([a] * len(m))
        if np.abs(summary([simulate(x.sum(), omega) for x in draws]) - summary(draws)).sum() / 2 <= epsilon:
            kept.append(omega)
    return kept
