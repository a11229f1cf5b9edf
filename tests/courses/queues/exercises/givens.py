"""Functions that the checks pass to yours."""


def linear_cost(wait: float, *, slope: float) -> float:
    return slope * wait


def square_cost(wait: float) -> float:
    return wait**2
