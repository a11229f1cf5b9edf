import numpy as np
from numpy.linalg import matrix_power

from grader.authoring.variants import correct, mistake


def equilibrium(transition):
    return matrix_power(transition, 2048)[0]


@mistake("distance_to_equilibrium", "** raises each entry to the power b. Steps combine by matrix multiplication.")
def entry_by_entry(transition, start, b):
    return np.abs((transition**b)[start] - equilibrium(transition)).sum()


@mistake("distance_to_equilibrium", "π was taken to be uniform, as a right eigenvector is. It is the left eigenvector.")
def uniform_equilibrium(transition, start, b):
    return np.abs(matrix_power(transition, b)[start] - 1 / len(transition)).sum()


@mistake("distance_to_equilibrium", "The law after b steps is a row of the matrix power, and a column was used.")
def column(transition, start, b):
    return np.abs(matrix_power(transition, b)[:, start] - equilibrium(transition)).sum()


@mistake("distance_to_equilibrium", "That takes one step too many. At b = 0 the chain is still at its start.")
def one_step_more(transition, start, b):
    return np.abs(matrix_power(transition, b + 1)[start] - equilibrium(transition)).sum()


@mistake("distance_to_equilibrium", "That is half the sum. This distance has no factor in front.")
def halved(transition, start, b):
    return np.abs(matrix_power(transition, b)[start] - equilibrium(transition)).sum() / 2


@correct("distance_to_equilibrium")
def by_eigenvector(transition, start, b):
    values, vectors = np.linalg.eig(transition.T)
    pi = vectors[:, values.real.argmax()]
    return np.abs(matrix_power(transition, b)[start] - pi / pi.sum()).sum()


@correct("distance_to_equilibrium")
def step_by_step(transition, start, b):
    def after(steps):
        p = np.eye(len(transition))[start]
        for _ in range(steps):
            p = p @ transition
        return p

    return sum(abs(after(b) - after(1000)))
