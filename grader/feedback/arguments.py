"""The note for a function that changes its arguments in place. It keeps its points, but its callers will suffer."""

from collections.abc import Sequence


def changed_note(parameters: Sequence[str]) -> str:
    """What to tell a student whose function changed the arguments of these names."""
    names = " and ".join(f"`{name}`" for name in parameters)
    first = parameters[0]
    return (
        f"It changes the {names} that its caller passed in. That costs no points here, but code that calls it twice "
        f"will go wrong. Work on a copy, `{first}.copy()`: a plain `other = {first}` does not make one."
    )
