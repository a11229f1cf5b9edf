import random

import numpy as np

from grader.authoring.variants import correct, mistake


def draw(weights):
    return random.choices(range(len(weights)), weights + 1e-12)[0]


@mistake(
    "next_chain_state", "The move depends on the last two states. In a first-order chain the earlier adds nothing."
)
def last_two(path, transition, rng):
    return draw(transition[path[-2:]].mean(axis=0))


@mistake("next_chain_state", "The move starts from path[0], where the chain began, and not from where it is now.")
def from_the_start(path, transition, rng):
    return draw(transition[path[0]])


@mistake("next_chain_state", "A column of the matrix was used. The moves out of a state are in its row.")
def column(path, transition, rng):
    return draw(transition[:, path[-1]])


@mistake("next_chain_state", "The states are numbered from 1, as in R. Here they start at 0.")
def from_one(path, transition, rng):
    return draw(transition[path[-1]]) + 1


@mistake("next_chain_state", "That always takes the likeliest move. The next state is random.")
def likeliest(path, transition, rng):
    return transition[path[-1]].argmax()


@correct("next_chain_state")
def standard_library(path, transition, rng):
    return random.choices(range(len(transition)), transition[path[-1]])[0]


@correct("next_chain_state")
def one_trial(path, transition, rng):
    return np.argmax(rng.multinomial(1, transition[path.pop()]))
