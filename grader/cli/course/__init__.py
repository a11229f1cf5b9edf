"""The author's verbs, a module each."""

from grader.cli.main import LazyGroup

command = LazyGroup(
    "course",
    package=__name__,
    verbs=("new", "stubs", "audit", "assignment", "edition", "gradescope"),
    help="Write a course, prove it, and hand it out.",
)
