"""Family incomes: has the CLT taken hold?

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

    a) It is nearly straight, so the sample mean is about Normal at this n.
    b) It bends up at both ends, so the mean still has a long right tail.
    c) It bends down at both ends, so the mean has a long left tail.
    d) It is far from the line y = x, so the mean can't be Normal.
    """
    skewness = np.mean((means - means.mean()) ** 3) / means.std() ** 3
    if abs(skewness) <= 0.3:
        return "a"
    return "b" if skewness > 0 else "c"


def why_means_look_normal() -> str:
    """How can means be nearly Normal when the population has a long right tail?

    a) The number of resamples is large, and any 10,000 simulated values look about Normal.
    b) A sample's own histogram comes closer to a Normal curve as the sample grows larger.
    c) A mean is Normal once n is past 30, whatever the shape of the population may be.
    d) A mean's skewness is the population's divided by √n, so a large n leaves little.
    """
    return "d"


# Has the CLT done its work at this n, despite the long right tail? Explain.
WRITTEN_3H = """
The CLT has done its work if the points lie along a straight line. Averaging n values divides the
population's skewness by √n, so with hundreds of incomes little is left: a slight upward bend in the
far tails, which hardly moves the 2.5% and 97.5% points that the interval relies on.
"""
