import itertools
import math

import numpy as np

from grader.authoring.variants import correct, mistake


def images(rows, cols, colours):
    pixels = np.arange(colours ** (rows * cols)) // colours ** np.arange(rows * cols)[:, None] % colours
    return pixels.reshape(rows, cols, -1)


def agreeing(z):
    return (z[1:] == z[:-1]).sum(axis=(0, 1)) + (z[:, 1:] == z[:, :-1]).sum(axis=(0, 1))


@mistake("potts_log_normalizer", "Every edge counts twice, once from each of its ends.")
def edges_twice(rows, cols, colours, beta):
    return np.log(np.exp(2 * beta * agreeing(images(rows, cols, colours))).sum())


@mistake("potts_log_normalizer", "The grid wraps round, as np.roll or an index of −1 makes it. The boundary is free.")
def wraps_round(rows, cols, colours, beta):
    z = images(rows, cols, colours)
    return np.log(np.exp(beta * sum((z == np.roll(z, 1, axis)).sum(axis=(0, 1)) for axis in (0, 1))).sum())


@mistake("potts_log_normalizer", "That is Z itself. Its natural log was asked for.")
def no_log(rows, cols, colours, beta):
    return np.exp(beta * agreeing(images(rows, cols, colours))).sum()


@mistake("potts_log_normalizer", "Only neighbours within a row are compared. Those above and below count too.")
def rows_only(rows, cols, colours, beta):
    return rows * (math.log(colours) + (cols - 1) * math.log(math.exp(beta) + colours - 1))


@correct("potts_log_normalizer")
def image_by_image(rows, cols, colours, beta):
    edges = [(i, i + cols) for i in range((rows - 1) * cols)]
    edges += [(i, i + 1) for i in range(rows * cols) if (i + 1) % cols]
    every = itertools.product(range(colours), repeat=rows * cols)
    return math.log(sum(math.exp(beta * sum(z[i] == z[j] for i, j in edges)) for z in every))


@correct("potts_log_normalizer")
def transfer_matrix(rows, cols, colours, beta):
    lines = np.array(list(itertools.product(range(colours), repeat=min(rows, cols))))
    within = np.exp(beta * (lines[:, 1:] == lines[:, :-1]).sum(axis=1))
    between = np.exp(beta * (lines[:, None] == lines).sum(axis=2))
    total = within
    for _ in range(max(rows, cols) - 1):
        total = total @ between * within
    return np.log(total.sum())


@mistake("potts_log10_seconds", "The base and the power are swapped: each pixel multiplies the count by `colours`.")
def power_swapped(rows, cols, colours, speed):
    return colours * math.log10(rows * cols) - math.log10(speed)


@mistake("potts_log10_seconds", "That is a natural log. Base 10 was asked for.")
def natural_log(rows, cols, colours, speed):
    return rows * cols * math.log(colours) - math.log(speed)


@mistake("potts_log10_seconds", "The pixels' choices multiply: there are far more than pixels × colours images.")
def product_for_power(rows, cols, colours, speed):
    return math.log10(rows * cols * colours / speed)


@correct("potts_log10_seconds")
def change_of_base(rows, cols, colours, speed):
    return (rows * cols * np.log(colours) - np.log(speed)) / np.log(10)


@correct("potts_log10_seconds")
def row_by_row(rows, cols, colours, speed):
    return rows * math.log10(colours**cols) - math.log10(speed)
