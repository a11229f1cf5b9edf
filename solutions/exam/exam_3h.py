"""Has the CLT taken hold?

The CLT interval assumes that the sample mean is about Normal at this n, although the incomes are
far from it. The bootstrap means of part (g) let us look. The incomes that come with the course are
a synthetic stand-in.
"""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtri


def plot_normal_qq(means: np.ndarray, ax: Axes) -> None:
    """Draw a Normal qq-plot of `means`, which holds 100 to 10,000 values in any order.

    The standard Normal's quantiles go across. The matching quantiles of `means`, in their own
    units, go up. Any usual plotting positions will do, and you may add a reference line.

    >>> plot_normal_qq(rng.normal(80, 3, 500), ax)
    """
    z = ndtri((np.arange(len(means)) + 0.5) / len(means))
    ax.plot(z, np.sort(means), ".")
    ax.plot(z[[0, -1]], means.mean() + means.std() * z[[0, -1]])
    ax.set(xlabel="Standard Normal quantile", ylabel="Bootstrap mean")


def normal_qq_verdict(means: np.ndarray) -> str:
    """What does the plot show for the incomes? You are passed 10,000 of their bootstrap means.

    Call it nearly straight if the means' skewness is within ±0.3. Work the letter out, or just
    return it.

    a) It is nearly straight, so the mean is about Normal at this n.
    b) It bends up at both ends, so the mean has a long right tail.
    c) It bends down at both ends, so the mean has a long left tail.
    d) It lies far from the line y = x, so the mean is not Normal.
    """
    skewness = np.mean((means - means.mean()) ** 3) / means.std() ** 3
    if abs(skewness) <= 0.3:
        return "a"
    return "b" if skewness > 0 else "c"


def why_means_look_normal() -> str:
    """How much of a population's skewness is left in the law of the mean of n IID values?

    a) The population's divided by √M, where M is the number of resamples.
    b) The population's divided by n, in step with the variance of the mean.
    c) About as much as the population has up to n = 30, and next to none beyond.
    d) The population's divided by √n, in step with the SD of the mean.
    """
    return "d"


# Has the CLT done its work at this n, despite the long right tail? Explain.
WRITTEN_3H = """
The CLT has done its work if the points lie along a straight line. Averaging n values divides the
population's skewness by √n, so with hundreds of incomes little is left: a slight upward bend in the
far tails, which hardly moves the 2.5% and 97.5% points that the interval relies on.
"""
