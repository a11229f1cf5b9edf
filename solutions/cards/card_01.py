"""Make a hard draw easy with a hidden label.

Flashcard 1, the idea behind data augmentation: bayeslings quiz --card 01

A mixture of normals has the density

    π(x) = Σⱼ wⱼ · Normal(x; mean μⱼ, standard deviation σⱼ).

Its CDF has no inverse that you can write down. But give each draw a hidden label y, the component
that it came from, and both y and x given y are standard laws.
"""

import numpy as np
from numpy.random import Generator


def sample_normal_mixture(
    weights: np.ndarray, means: np.ndarray, sds: np.ndarray, size: int, rng: Generator
) -> np.ndarray:
    """Return `size` independent draws from π, without their labels.

    The three arrays hold w, μ and σ for 1 to 5 components. The weights are positive and sum to 1,
    the means lie from −10 to 10, and the standard deviations from 0.2 to 5.

    >>> w, mu, sigma = np.array([0.3, 0.7]), np.array([-2.0, 4.0]), np.array([1.0, 0.5])
    >>> sample_normal_mixture(w, mu, sigma, 6, rng).shape
    (6,)
    """
    labels = rng.choice(len(weights), size, p=weights)
    return rng.normal(means[labels], sds[labels])


def why_augment() -> str:
    """What does data augmentation gain by adding a variable y to the target's x?

    a) It replaces π by a smoother approximation, which is easier to draw from.
    b) The pair can be drawn through simple conditional laws, and its x follows π.
    c) The added y acts as extra observations, which make π more concentrated than it was.
    d) It lowers the dimension of the space to be explored.
    """
    return "b"
