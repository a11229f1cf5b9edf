import numpy as np

from grader.authoring.variants import correct, mistake


@mistake(
    "variation_distance", "The ½ is missing: Σ |pⱼ − qⱼ| counts each difference twice, as excess and as shortfall."
)
def no_half(p, q):
    return np.abs(p - q).sum()


@mistake("variation_distance", "The differences cancel to 0. Take absolute values before adding them up.")
def signs_cancel(p, q):
    return abs(np.sum(p - q)) / 2


@mistake("variation_distance", "That is the largest gap for a single colour. A set of colours can have a larger one.")
def one_colour(p, q):
    return np.abs(p - q).max()


@mistake("variation_distance", "That is half the Euclidean distance. Nothing is squared in this one.")
def straight_line_distance(p, q):
    return np.linalg.norm(p - q) / 2


@mistake("variation_distance", "That divides by the number of colours, which is right only when there are two.")
def averaged(p, q):
    return np.abs(p - q).mean()


@correct("variation_distance")
def excess(p, q):
    return sum(a - b for a, b in zip(p, q, strict=True) if a > b)


@correct("variation_distance")
def overlap(p, q):
    return 1 - np.minimum(p, q).sum()
