import math
import random

import numpy as np

from grader.authoring.variants import correct, mistake

STILL = "The chain never moves. That keeps any target, but explores none: return the proposal when it is accepted."
ALWAYS = "Every proposal is accepted, so the target plays no part. A move downhill should only sometimes be made."
RETRY = "It proposes again until one is accepted, which changes the target. A rejection is a step too: stay at x."
VARIANCE = "The proposal's SD is the root of `scale`. `scale` is already the SD, which is what rng.normal takes."


def accepts(log_ratio, rng):
    return rng.random() < math.exp(min(log_ratio, 0))


def step(x, proposal, log_density, rng):
    return proposal if accepts(log_density(proposal) - log_density(x), rng) else x


@mistake("metropolis_step", STILL)
def identity(x, log_density, scale, rng):
    return x


@mistake("metropolis_step", ALWAYS)
def always_accepts(x, log_density, scale, rng):
    return rng.normal(x, scale)


@mistake("metropolis_step", RETRY)
def retries(x, log_density, scale, rng):
    while (moved := step(x, rng.normal(x, scale), log_density, rng)) == x:
        pass
    return moved


@mistake("metropolis_step", VARIANCE)
def scale_as_variance(x, log_density, scale, rng):
    return step(x, rng.normal(x, math.sqrt(scale)), log_density, rng)


@mistake("metropolis_step", "The proposal's SD is `scale` squared. rng.normal takes an SD, not a variance.")
def variance_as_sd(x, log_density, scale, rng):
    return step(x, rng.normal(x, scale**2), log_density, rng)


@mistake("metropolis_step", "The ratio is upside down: it favours moves to where the target is lower.")
def upside_down(x, log_density, scale, rng):
    proposal = rng.normal(x, scale)
    return proposal if accepts(log_density(x) - log_density(proposal), rng) else x


@mistake("metropolis_step", "It never moves downhill: a uniform is compared with the ratio's log, not with the ratio.")
def uniform_against_log(x, log_density, scale, rng):
    proposal = rng.normal(x, scale)
    return proposal if rng.random() < log_density(proposal) - log_density(x) else x


@mistake("metropolis_step", "It takes every move uphill and none downhill. That climbs to a mode; it doesn't sample.")
def only_uphill(x, log_density, scale, rng):
    proposal = rng.normal(x, scale)
    return proposal if log_density(proposal) > log_density(x) else x


@mistake("metropolis_step", "It divides one log density by the other. The log of a ratio is a difference.")
def ratio_of_logs(x, log_density, scale, rng):
    proposal = rng.normal(x, scale)
    return proposal if rng.random() < log_density(proposal) / log_density(x) else x


@mistake("metropolis_step", "The proposal is centred on 0. A random walk proposes around the current state.")
def centred_on_zero(x, log_density, scale, rng):
    return step(x, rng.normal(0, scale), log_density, rng)


@correct("metropolis_step")
def ratio_of_densities(x, log_density, scale, rng):
    u, proposal = rng.uniform(), x + scale * rng.standard_normal()
    return proposal if u <= min(1, np.exp(log_density(proposal)) / np.exp(log_density(x))) else x


@correct("metropolis_step")
def exponential_threshold(x, log_density, scale, rng):
    proposal = random.gauss(x, scale)
    return x if log_density(x) - log_density(proposal) > random.expovariate(1) else proposal


@mistake("da_metropolis_step", STILL)
def sweep_stays(x, draw_y, log_joint, scale, rng):
    draw_y(x, rng)
    return x


@mistake("da_metropolis_step", ALWAYS)
def sweep_always_accepts(x, draw_y, log_joint, scale, rng):
    return rng.normal(x, scale)


@mistake("da_metropolis_step", VARIANCE)
def sweep_scale_as_variance(x, draw_y, log_joint, scale, rng):
    y = draw_y(x, rng)
    return step(x, rng.normal(x, math.sqrt(scale)), lambda point: log_joint(point, y), rng)


@mistake("da_metropolis_step", RETRY)
def sweep_retries(x, draw_y, log_joint, scale, rng):
    y = draw_y(x, rng)
    while (moved := step(x, rng.normal(x, scale), lambda point: log_joint(point, y), rng)) == x:
        pass
    return moved


@mistake("da_metropolis_step", "The proposal is judged with a y of its own. Both sides of the ratio share one y.")
def fresh_y_for_the_proposal(x, draw_y, log_joint, scale, rng):
    return step(x, rng.normal(x, scale), lambda point: log_joint(point, draw_y(point, rng)), rng)


@mistake("da_metropolis_step", "The walk starts from y. It updates x, so it proposes around x and falls back on x.")
def walks_from_y(x, draw_y, log_joint, scale, rng):
    y = draw_y(x, rng)
    return step(y, rng.normal(y, scale), lambda point: log_joint(point, y), rng)


@correct("da_metropolis_step")
def through_a_helper(x, draw_y, log_joint, scale, rng):
    proposal, y = x + scale * np.random.randn(), draw_y(x, rng)
    return step(x, proposal, lambda point: log_joint(point, y), rng)


@correct("da_metropolis_step")
def log_of_a_uniform(x, draw_y, log_joint, scale, rng):
    threshold = np.log(rng.uniform())
    y, proposal = draw_y(x, rng), rng.normal(loc=x, scale=scale)
    return proposal if log_joint(proposal, y) > log_joint(x, y) + threshold else x
