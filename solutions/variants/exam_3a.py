import statistics

import matplotlib.pyplot as plt
import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("plot_income_histogram", "A histogram shows counts unless it is asked for the density scale.")
def counts(y, ax):
    ax.hist(y, bins=100, histtype="step")


@mistake("plot_income_histogram", "Each bar's share of the data must also be divided by the bar's width.")
def shares(y, ax):
    tally, edges = np.histogram(y, 100)
    ax.stairs(tally / len(y), edges)


@mistake("plot_income_histogram", "So few bars hide the shape near the peak. Ask for more with `bins`.")
def default_bins(y, ax):
    ax.hist(y, density=True)


@mistake("plot_income_histogram", None)
def of_the_logs(y, ax):
    ax.stairs(*np.histogram(np.log(y), 100, density=True))


@correct("plot_income_histogram")
def through_pyplot(y, ax):
    plt.hist(y, 50, density=True, rwidth=0.9)
    plt.show()


@correct("plot_income_histogram")
def scaled_by_hand(y, ax):
    tally, edges = np.histogram(y, np.linspace(0, max(y), 121))
    ax.stairs(tally / len(y) / np.diff(edges), edges)


@mistake("histogram_mode", "That is the tallest bar's left edge. Its midpoint is half a bin further on.")
def left_edge(y, bins):
    tally, edges = np.histogram(y, bins)
    return edges[tally.argmax()]


@mistake("histogram_mode", "That is how tall the bar is. The mode is the income at which it stands.")
def height(y, bins):
    return np.histogram(y, bins)[0].max()


@mistake("histogram_mode", "The most repeated value says little about measurements, which seldom repeat. Bin them.")
def most_repeated(y, bins):
    return statistics.mode(y)


@mistake("histogram_mode", "Python counts from 0, so bar i lies between edges[i] and edges[i + 1].")
def edges_from_one(y, bins):
    tally, edges = np.histogram(y, bins)
    return (edges[tally.argmax() - 1] + edges[tally.argmax()]) / 2


@correct("histogram_mode")
def tallied_in_a_loop(y, bins):
    low, width, tally = min(y), (max(y) - min(y)) / bins, [0] * bins
    for value in y:
        tally[min(int((value - low) / width), bins - 1)] += 1
    return low + (tally.index(max(tally)) + 0.5) * width


@correct("histogram_mode")
def closed_on_the_right(y, bins):
    tally, edges = np.histogram(-y, bins)
    return -edges[tally.argmax() :][:2].mean()


@mistake("income_summary", "np.std divides by n, unlike R's sd. The sample SD divides by n − 1.")
def divisor_n(y):
    return np.mean(y), np.median(y), np.std(y)


@mistake("income_summary", "The third number is the variance. The SD is its square root.")
def variance_for_sd(y):
    return np.mean(y), np.median(y), np.var(y, ddof=1)


@mistake("income_summary", "The middle position holds the median only once the values are sorted.")
def assumes_sorted(y):
    return np.mean(y), (y[(len(y) - 1) // 2] + y[len(y) // 2]) / 2, np.std(y, ddof=1)


@mistake("income_summary", "An even number of values has two in the middle, and the median is halfway between them.")
def upper_middle(y):
    return np.mean(y), sorted(y)[len(y) // 2], np.std(y, ddof=1)


@correct("income_summary")
def standard_library(y):
    return [statistics.fmean(y), statistics.median(y), statistics.stdev(y.tolist())]


@correct("income_summary")
def from_sums(y):
    n, mean = len(y), sum(y) / len(y)
    return np.array([mean, np.quantile(y, 0.5), ((y @ y - n * mean**2) / (n - 1)) ** 0.5])
