"""Everything that a file in solutions/checks needs. docs/authors.md is its manual."""

from grader.authoring import laws
from grader.authoring.exercise import Exercise, Item, barred
from grader.authoring.inputs import given, inputs, integers, reals, seeded, vectors
from grader.authoring.specs.choice import choice
from grader.authoring.specs.draws_from import draws_from, estimates, joint_views, moves_like, view
from grader.authoring.specs.keeps import keeps, keeps_on_average
from grader.authoring.specs.matches import matches, near_optimum, proportional
from grader.authoring.specs.plots import curve, histogram, normal_qq, plots, qq

__all__ = [
    "Exercise", "Item", "barred", "choice", "curve", "draws_from", "estimates", "given", "histogram", "inputs",
    "integers", "joint_views", "keeps", "keeps_on_average", "laws", "matches", "moves_like", "near_optimum",
    "normal_qq", "plots", "proportional", "qq", "reals", "seeded", "vectors", "view",
]  # fmt: skip
