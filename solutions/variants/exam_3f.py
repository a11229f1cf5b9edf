import math
import statistics

import numpy as np
from scipy import special, stats

from grader.authoring.variants import correct, mistake


def around(y, multiple, ddof=1):
    reach = multiple * np.std(y, ddof=ddof) / math.sqrt(len(y))
    return np.mean(y) - reach, np.mean(y) + reach


@mistake("clt_interval", "np.std divides by n, unlike R's sd. The sample SD divides by n − 1.")
def divisor_n(y, level):
    return around(y, special.ndtri((1 + level) / 2), ddof=0)


@mistake("clt_interval", "That leaves 1 − level in each tail. The two tails must share it.")
def one_tail(y, level):
    return around(y, special.ndtri(level))


@mistake("clt_interval", "1.96 serves only for 95%. Work the multiple out from `level`.")
def always_95(y, level):
    return around(y, 1.96)


@mistake("clt_interval", "That is the t interval. The CLT's uses the Normal's quantile.")
def student_t(y, level):
    return around(y, special.stdtrit(len(y) - 1, (1 + level) / 2))


@mistake("clt_interval", "That uses the SD of one income. The mean of n incomes varies less.")
def sd_for_se(y, level):
    return around(y, special.ndtri((1 + level) / 2) * math.sqrt(len(y)))


@mistake("clt_interval", "The ends are swapped: the quantile of the lower tail is negative.")
def lower_quantile(y, level):
    return around(y, special.ndtri((1 - level) / 2))


@correct("clt_interval")
def scipy_interval(y, level):
    return stats.norm.interval(level, np.mean(y), stats.sem(y))


@correct("clt_interval")
def standard_library(y, level):
    law = statistics.NormalDist(statistics.fmean(y), statistics.stdev(y.tolist()) / math.sqrt(len(y)))
    return [law.inv_cdf((1 - level) / 2), law.inv_cdf((1 + level) / 2)]
