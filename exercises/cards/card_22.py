"""An estimated likelihood.

Flashcard 22, when a likelihood is intractable: bayeslings quiz --card 22

A count y has a Poisson law whose rate depends on a variable z that is never seen:

    z ~ Normal(mean μ, standard deviation σ),    P(y | z) = exp(−λ) λʸ / y!,  where λ = exp(z).

The likelihood of θ = (μ, σ) is L(θ; y) = ∫ P(y | z) Normal(z; μ, σ) dz, which has no closed form.
Call your function twice with the same θ, and you will get two different values.

10 points. To see how you are doing: bayeslings check card_22
"""

import numpy as np
from numpy.random import Generator


def latent_likelihood_mc(y: int, mu: float, sigma: float, size: int, rng: Generator) -> float:
    """Return the plain Monte Carlo estimate of L: the mean of P(y | z) over `size` draws of z.

    The draws are independent, from z's normal law. The estimate's spread is checked as well as its
    centre.

    >>> 0 < latent_likelihood_mc(3, 1.0, 0.5, 20, rng) < 0.23
    True

    Inputs: y is a whole number from 0 to 12; mu is from 0 to 2; sigma is from 0.3 to 1.5; size is a
    whole number from 10 to 40.

    7 points. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def when_intractable() -> str:
    """Which of these likelihoods is impractical to evaluate, even at a single θ?

    a) One that sums over 200 unseen binary labels, with an interaction for each pair.
    b) One with a million independent observations, each with an unseen label of three kinds.
    c) One whose integral over θ, against the prior, has no closed form.
    d) One that has hundreds of narrow peaks as a function of a 50-dimensional θ.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
