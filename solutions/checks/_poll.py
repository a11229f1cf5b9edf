"""The 1988 poll, and generated ones like it."""

import numpy as np

from grader.authoring.api import inputs, integers, reals, shares, vectors

POLL = np.array([727, 583, 137])
DIFFUSE = np.full(3, 0.01)
THE_POLL = inputs(counts=POLL)
TYPES = {"p": integers(2, 6)}
COUNTS = vectors(integers(1, 1000), "p")
ANY_COUNTS = vectors(integers(0, 1000), "p")
PRIORS = vectors(reals(0.01, 50, log=True), "p")
THETAS = shares("p", least=0.01)
POLLS = inputs(**TYPES, counts=COUNTS).pin(counts=POLL).pin(counts=np.array([3, 1])).take(60)
