"""Everything that a file in solutions/checks needs. docs/authors.md is its manual."""

from grader.authoring import laws
from grader.authoring.exercise import Exercise, Item, barred
from grader.authoring.inputs.cases import inputs
from grader.authoring.inputs.strategies import either, given, integers, reals, rows, seeded, shares, vectors
from grader.authoring.specs.choice import choice
from grader.authoring.specs.draws_from import draws_from, estimates, joint_views, moves_like, view
from grader.authoring.specs.keeps import keeps, keeps_on_average
from grader.authoring.specs.like_reference import like_reference
from grader.authoring.specs.matches import matches, near_optimum, proportional
from grader.authoring.specs.plots import curve, histogram, normal_qq, plots, qq
from grader.authoring.specs.stationary import stationary
from grader.authoring.specs.unbiased import unbiased

__all__ = [
    "Exercise", "Item", "barred", "choice", "curve", "draws_from", "either", "estimates", "given", "histogram",
    "inputs", "integers", "joint_views", "keeps", "keeps_on_average", "laws", "like_reference", "matches",
    "moves_like", "near_optimum", "normal_qq", "plots", "proportional", "qq", "reals", "rows", "seeded", "shares",
    "stationary", "unbiased", "vectors", "view",
]  # fmt: skip
