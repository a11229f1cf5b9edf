"""A first look at incomes.

Problem 3 is about θ, the mean income in 2009 of U.S. households that earned under $1 million. The
data y are a random sample of such incomes, in units of $1,000. They are in the file that
course.toml names; the one that comes with the course is a synthetic stand-in. `bayeslings report`
runs your functions on them.

Here you describe the sample. In each function, y is an array of positive values in any order:
the incomes, or a made-up sample of 2 to 200 values from 0.01 to 2,000. A question about the incomes
is passed them, so you may work its letter out in code, or just return it.
"""

import numpy as np
from matplotlib.axes import Axes


def plot_income_histogram(y: np.ndarray, ax: Axes) -> None:
    """Draw a histogram of y on the density scale, with 50 bins or more (100 is a good choice).

    >>> plot_income_histogram(rng.gamma(2, 40, 500), ax)
    """
    ax.hist(y, bins=100, density=True, histtype="stepfilled", alpha=0.6)
    ax.set(xlabel="Family income", ylabel="Density")


def income_shape(y: np.ndarray) -> str:
    """What shape is the incomes' histogram? (A tail is long if the skewness is beyond ±0.5.)

    a) Peaked, and roughly symmetric about its peak.
    b) Skewed, with a long tail to the left.
    c) Skewed, with a long tail to the right.
    d) Roughly flat, from the least value to the greatest.
    """
    z = (y - y.mean()) / y.std()
    if abs(skewness := np.mean(z**3)) > 0.5:
        return "c" if skewness > 0 else "b"
    return "a" if np.mean(z**4) > 2 else "d"  # a flat law's kurtosis is 1.8, and a normal's 3


def histogram_mode(y: np.ndarray, bins: int) -> float:
    """Estimate the mode as the eye does: return the midpoint of a histogram's tallest bar.

    The histogram has `bins` equal bins, from y's least value to its greatest. If bars tie, any of
    them will do.

    >>> histogram_mode(np.array([1.0, 2.0, 2.5, 9.0]), 4)
    2.0
    """
    counts, edges = np.histogram(y, bins)
    tallest = counts.argmax()
    return (edges[tallest] + edges[tallest + 1]) / 2


def income_summary(y: np.ndarray) -> tuple[float, float, float]:
    """Return the sample's (mean, median, SD). The SD's divisor is n − 1.

    The median of an even number of values is halfway between the middle two.

    >>> income_summary(np.array([10.0, 2.0, 2.0, 2.0]))
    (4.0, 2.0, 4.0)
    """
    return y.mean(), np.median(y), y.std(ddof=1)


def order_of_centres(y: np.ndarray) -> str:
    """How do the incomes' mean, median and mode compare?

    Take the mode from 20 bins. With many more, chance decides which of the top bars is the tallest.

    a) mean < median < mode
    b) mode < median < mean
    c) median < mode < mean
    d) They are in some other order.
    """
    mean, median, mode = y.mean(), np.median(y), histogram_mode(y, 20)
    if mean < median < mode:
        return "a"
    if mode < median < mean:
        return "b"
    return "c" if median < mode < mean else "d"


def why_centres_differ() -> str:
    """What should a long tail do to the three measures of centre, and why?

    a) It pulls the median furthest, since that lies midway between the extremes.
    b) It pulls the three about equally, since they estimate the same centre.
    c) It pulls the mode furthest, since that follows the largest values.
    d) It pulls the mean furthest, since that counts how far out values lie.
    """
    return "d"


# Describe the histogram's shape. Are the mean, median and mode related as that shape leads you
# to expect?
WRITTEN_3A = """
The histogram rises quickly to one peak at a low income, then falls away in a long right tail: most
households earn modest amounts and a few earn many times more. With that shape I expect
mode < median < mean. The mode stays at the peak, the median moves right because more than half of
the households lie beyond the peak, and the mean moves furthest because it weighs how large each
income is. The mode is much the least certain of the three: it moves with the width of the bins, and
among narrow bars the tallest may be a fluke, so I read it from wide ones.
"""
