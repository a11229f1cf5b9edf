import math
import random

from grader.authoring.variants import correct, mistake


@mistake("draw_slice_height", "The height is uniform from 0 to 1, whatever x is. Its range depends on the graph at x.")
def up_to_one(x, density, rng):
    return rng.random()


@mistake("draw_slice_height", "That is the top of the range. The height is a random point below it.")
def the_graph_itself(x, density, rng):
    return density(x)


@mistake("draw_slice_height", "The height runs from 0 to x. It is measured upwards, so its limit is the graph above x.")
def up_to_x(x, density, rng):
    return x * rng.random()


@mistake("draw_slice_height", "With one argument, rng.uniform takes it as the lower end. Give both ends.")
def one_argument(x, density, rng):
    return rng.uniform(density(x))


@mistake("draw_slice_height", "That is the log of the height. Return the height itself.")
def log_height(x, density, rng):
    return math.log(density(x)) - rng.exponential()


@correct("draw_slice_height")
def on_the_log_scale(x, density, rng):
    return math.exp(math.log(density(x)) - rng.exponential())


@correct("draw_slice_height")
def standard_library(x, density, rng):
    return density(x) * (1 - random.random())
