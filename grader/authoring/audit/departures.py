"""How small a mistake the checks can find: the reference, spoilt by less and less at every input."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

# Defined for every spoiler, as a result may be a dict, a table or a tuple, and may hold text.
ON_NUMBERS = """
def changed(result, change):
    if isinstance(result, dict):
        return {label: changed(part, change) for label, part in result.items()}
    if isinstance(result, (list, tuple)):
        return [changed(part, change) for part in result]
    if hasattr(result, "columns"):
        return result.apply(changed, args=(change,))
    return change(result) if numpy.asarray(result).dtype.kind in "iuf" else result

def first_number(result):
    found = []
    changed(result, lambda part: found.extend(numpy.ravel(part)[:1]) or part)
    return found[:1]
"""
# One result in `share` becomes the larger of two, by its first number. That is a result which can occur, and the
# law moves by a total variation of a quarter of the share, or less where results tie.
_LARGER_OF_TWO = """
def spoil(call, rng, sized, share={size} * 4):
    first = call()
    if not sized:
        if rng.random() >= share:
            return first
        return max(first, call(), key=first_number)
    first, second = numpy.array(first), numpy.array(call())
    larger = (second > first).reshape(len(first), -1)[:, 0] & (rng.random(len(first)) < share)
    first[larger] = second[larger]
    return first
"""
_SCALED = """
def spoil(call, rng, sized):
    return changed(call(), lambda part: part * (1 + {size}))
"""


@dataclass(frozen=True)
class Departure:
    """A way to spoil a function, at sizes from the largest down."""

    measure: str
    sizes: Sequence[float]
    spoiler: str  # defines spoil(call, rng, sized)

    def smallest(self, fails: Callable[[str], bool]) -> str:
        """A phrase for the least size that is found before one is missed. `fails` judges the source of a `spoil`."""
        if fails(self.spoiler.format(size=0)):  # it can't be applied to results of this kind
            return ""
        found = None
        for size in self.sizes:
            if not fails(self.spoiler.format(size=size)):
                break
            found = size
        return f"finds {self.measure} of {found:g}" if found else f"misses {self.measure} of {self.sizes[0]:g}"


IN_LAW = Departure("a total variation", (0.2, 0.1, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002), _LARGER_OF_TWO)
IN_VALUE = Departure("a relative error", (0.1, 0.02, 2e-3, 2e-4, 2e-5, 2e-6, 2e-7, 2e-8), _SCALED)
