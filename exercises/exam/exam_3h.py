"""Has the CLT taken hold?

The CLT interval assumes that the sample mean is about Normal at this n, although the incomes are
far from it. The bootstrap means of part (g) let us look. The incomes that come with the course are
a synthetic stand-in.

20 points. To see how you are doing: bayeslings check exam_3h
"""

import numpy as np
from matplotlib.axes import Axes


def plot_normal_qq(means: np.ndarray, ax: Axes) -> None:
    """Draw a Normal qq-plot of `means`, which holds 100 to 10,000 values in any order.

    The standard Normal's quantiles go across. The matching quantiles of `means`, in their own
    units, go up. Any usual plotting positions will do, and you may add a reference line.

    >>> plot_normal_qq(rng.normal(80, 3, 500), ax)

    10 points. Only the data drawn on `ax` counts, whichever matplotlib calls draw it. CPU time
    allowed: 1 s, plus at least 5 s a call.
    """
    raise NotImplementedError


def normal_qq_verdict(means: np.ndarray) -> str:
    """What does the plot show for the incomes? You are passed 10,000 of their bootstrap means.

    Call it nearly straight if the means' skewness is within ±0.3. Work the letter out, or just
    return it.

    a) It is nearly straight, so the mean is about Normal at this n.
    b) It bends up at both ends, so the mean has a long right tail.
    c) It bends down at both ends, so the mean has a long left tail.
    d) It lies far from the line y = x, so the mean is not Normal.

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def why_means_look_normal() -> str:
    """How much of a population's skewness is left in the law of the mean of n IID values?

    a) The population's divided by √M, where M is the number of resamples.
    b) The population's divided by n, in step with the variance of the mean.
    c) About as much as the population has up to n = 30, and next to none beyond.
    d) The population's divided by √n, in step with the SD of the mean.

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Has the CLT done its work at this n, despite the long right tail? Explain.
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3H = r"""
"""
