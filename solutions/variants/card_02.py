import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("target_of_table", "That is the marginal of y. numpy's axis is the one summed away, unlike R's apply margin.")
def marginal_of_y(joint):
    return joint.sum(axis=0)


@mistake("target_of_table", "That averages over y. The probabilities of the ways in which x can happen add up.")
def averaged(joint):
    return joint.mean(axis=1)


@mistake("target_of_table", "That keeps only the likeliest y for each x. Every y contributes.")
def maximised(joint):
    return joint.max(axis=1)


@mistake("target_of_table", "The first column is left out: Python counts from 0.")
def from_one(joint):
    return joint[:, 1:].sum(axis=1)


@correct("target_of_table")
def row_by_row(joint):
    return [sum(row) for row in joint]


@correct("target_of_table")
def times_ones(joint):
    return joint @ np.ones(joint.shape[1])


@mistake("target_of_density", "The dy is missing: a density becomes a probability only when multiplied by a width.")
def no_widths(f, edges):
    return f.sum(axis=1)


@mistake("target_of_density", "The cells differ in width, so the first cell's width won't do for all.")
def equal_widths(f, edges):
    return f.sum(axis=1) * (edges[1] - edges[0])


@mistake("target_of_density", "The result was scaled to sum to 1, but values of a density at a few points need not.")
def normalised(f, edges):
    values = f @ np.diff(edges)
    return values / values.sum()


@correct("target_of_density")
def cell_by_cell(f, edges):
    return [sum(value * (edges[j + 1] - edges[j]) for j, value in enumerate(row)) for row in f]


@correct("target_of_density")
def broadcast(f, edges):
    return (f * (edges[1:] - edges[:-1])).sum(axis=1)
