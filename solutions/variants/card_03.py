import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("augmented_table", "numpy lines a vector up with the columns, where R recycles it down the rows.")
def along_columns(target, y_given_x):
    return target * y_given_x


@mistake("augmented_table", "That table has the right marginals, but makes y independent of x.")
def independent(target, y_given_x):
    return np.outer(target, target @ y_given_x)


@mistake("augmented_table", "A matrix product sums over x, which leaves the marginal of y and no table.")
def matrix_product(target, y_given_x):
    return target @ y_given_x


@mistake("augmented_table", "The table is transposed: x belongs on the rows.")
def transposed(target, y_given_x):
    return target * y_given_x.T


@mistake("augmented_table", "Each column was scaled to sum to 1, which gives x given y. The whole table sums to 1.")
def conditional(target, y_given_x):
    joint = target[:, None] * y_given_x
    return joint / joint.sum(axis=0)


@correct("augmented_table")
def entry_by_entry(target, y_given_x):
    return [[target[i] * chance for chance in row] for i, row in enumerate(y_given_x)]


@correct("augmented_table")
def diagonal(target, y_given_x):
    return np.diag(target) @ y_given_x
