"""Scores from −1 to 1 of a chain's states, whose means show a wrong centre, spread, skew or dependence."""

import numpy as np

from grader.stats.law import Floats

MOST_PAIRED = 16  # views, among which every pair is scored


def singles(z: Floats) -> Floats:
    """The centre of each view, and then the spread of each, along the last axis. `z` is in SDs from the centre."""
    centre = np.clip(z / 2, -1, 1)
    return np.concatenate([centre, 2 * centre**2 - 1], axis=-1)


def averages(z: Floats, sides: Floats) -> Floats:
    """Every score, averaged over the rows of each chain. `z` is chains × rows × views.

    `sides` is from −1 to 1 for each chain and view: the side of the prior on which that chain's data put it.
    """
    chains, rows, views = z.shape
    both, paired = singles(z), min(views, MOST_PAIRED)
    centre, spread = both[..., :views], both[..., views:]
    across = centre[..., :paired].transpose(0, 2, 1)
    first, second = np.triu_indices(paired, 1)
    means = both.mean(axis=1)
    columns = [
        means,
        (centre * centre * centre).mean(axis=1),
        means[:, :views] * sides,
        means[:, views:].mean(axis=1, keepdims=True),
        (across @ centre[..., :paired])[:, first, second] / rows,
        (across @ spread[..., :paired])[:, ~np.eye(paired, dtype=bool)] / rows,
    ]
    return np.concatenate([column.reshape(chains, column.shape[1]) for column in columns], axis=1)


def meaning(column: int, too_high: bool, labels: list[str], seen: Floats, due: Floats) -> str:
    """What it says that this column of `averages` is off. `seen` and `due` are rows of z, for the figures."""
    views, paired = len(labels), min(len(labels), MOST_PAIRED)
    seen, due = seen.clip(-4, 4), due.clip(-4, 4)
    kind, index = divmod(column, views)
    label = labels[index]
    if kind == 0:
        shift = abs(seen[:, index].mean() - due[:, index].mean())
        return f"On average, {label} is too {'high' if too_high else 'low'}, by about {shift:.2g} of its SD."
    if kind == 1:
        ratio = seen[:, index].std() / max(due[:, index].std(), 1e-9)
        return f"The spread of {label} is too {'wide' if too_high else 'narrow'}, by a factor of about {ratio:.2f}."
    if kind == 2:
        return f"The states of {label} reach too far {'up' if too_high else 'down'}, or not far enough the other way."
    if kind == 3:
        return f"The data pull {label} too {'far' if too_high else 'little'} from the centre of its prior."
    if column == 4 * views:
        return f"Taken together, the coordinates are spread too {'widely' if too_high else 'narrowly'}."
    pair = column - 4 * views - 1
    firsts, seconds = np.triu_indices(paired, 1)
    if pair < len(firsts):
        level = "high" if too_high else "low"
        return f"The correlation of {labels[firsts[pair]]} and {labels[seconds[pair]]} is too {level}."
    first, second = np.argwhere(~np.eye(paired, dtype=bool))[pair - len(firsts)]
    return f"The spread of {labels[second]} does not change with {labels[first]} as it should."
