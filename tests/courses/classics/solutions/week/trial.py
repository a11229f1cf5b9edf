"""One number.

A new treatment helped 14 of 20 patients, and the old one helped 9 of 22. Each treatment's chance of helping has its
own uniform prior.
"""

from scipy import integrate, stats


def chance_new_is_better():
    """Return the posterior probability that the new treatment's chance of helping is the greater."""
    return integrate.quad(lambda p: stats.beta.pdf(p, 15, 7) * stats.beta.cdf(p, 10, 14), 0, 1)[0]
