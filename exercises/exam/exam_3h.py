"""Family incomes: has the CLT taken hold?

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

    a) It is nearly straight, so the sample mean is about Normal at this n.
    b) It bends up at both ends, so the mean still has a long right tail.
    c) It bends down at both ends, so the mean has a long left tail.
    d) It is far from the line y = x, so the mean can't be Normal.

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def why_means_look_normal() -> str:
    """How can means be nearly Normal when the population has a long right tail?

    a) The number of resamples is large, and any 10,000 simulated values look about Normal.
    b) A sample's own histogram comes closer to a Normal curve as the sample grows larger.
    c) A mean is Normal once n is past 30, whatever the shape of the population may be.
    d) A mean's skewness is the population's divided by √n, so a large n leaves little.

    5 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Has the CLT done its work at this n, despite the long right tail? Explain.
# Write between the quotes. Reports show this text; no program marks it.
WRITTEN_3H = """
"""
