"""The grading engine. It knows kinds of check, and no particular course."""

TYPE_CHECKING = False  # every process of ours imports this file, so it imports nothing, not even `typing`
if TYPE_CHECKING:
    from grader.student.notebook import check

__all__ = ["check"]


def __getattr__(name: str) -> object:
    if name != "check":
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    from grader.student.notebook import check

    return check
