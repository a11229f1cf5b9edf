from grader.authoring.api import Exercise, Item, matches

from ._abc import FINITE_PROBLEMS

EXERCISE = Exercise(points=10, items=[Item("abc_joint", points=10, checks=[matches(FINITE_PROBLEMS)])])
