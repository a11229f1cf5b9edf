"""A hidden label.

Flashcard 1, the idea behind data augmentation: bayeslings quiz --card 01

A mixture of normals has the density

    π(x) = Σⱼ wⱼ · Normal(x; mean μⱼ, standard deviation σⱼ).

Its CDF has no inverse that you can write down. Instead, think of each draw as having a hidden
label y: the component that it came from.

10 points. To see how you are doing: bayeslings check card_01
"""

import numpy as np
from numpy.random import Generator


def sample_normal_mixture(
    weights: np.ndarray, means: np.ndarray, sds: np.ndarray, size: int, rng: Generator
) -> np.ndarray:
    """Return `size` independent draws from π, without their labels.

    The three arrays hold w, μ and σ for the k components.

    >>> w, mu, sigma = np.array([0.3, 0.7]), np.array([-2.0, 4.0]), np.array([1.0, 0.5])
    >>> sample_normal_mixture(w, mu, sigma, 6, rng).shape
    (6,)

    Inputs: weights holds k shares that sum to 1, each at least 0.001; means holds k numbers from
    −10 to 10; sds holds k numbers from 0.2 to 5; k is a whole number from 1 to 5; size is a whole
    number from 1 to 2,000.

    7 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError


def why_augment() -> str:
    """What does data augmentation gain by adding a variable y to the target's x?

    a) A smoother law for x, which is close to π and easier to draw from.
    b) Simpler conditional laws to draw from, while the law of x stays π.
    c) Extra information on x, which makes its draws less spread than π.
    d) A y that is independent of x, so that each can be drawn alone.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
