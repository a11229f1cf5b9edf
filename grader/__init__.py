"""The grading engine. It knows kinds of check, and no particular course."""

TYPE_CHECKING = False  # every process of ours imports this file, so it imports nothing, not even `typing`
if TYPE_CHECKING:
    from grader.student.debug.arrays import array
    from grader.student.notebook import check

__all__ = ["array", "check"]


def __getattr__(name: str) -> object:
    if name == "check":
        from grader.student.notebook import check

        return check
    if name == "array":
        from grader.student.debug.arrays import array

        return array
    raise AttributeError(f"module 'grader' has no attribute {name!r}")
