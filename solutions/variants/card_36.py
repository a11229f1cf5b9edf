import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("mean_frequencies", "That pools all the balls, so large draws count for more. Each draw should count equally.")
def pooled(draws):
    return draws.sum(axis=0) / draws.sum()


@mistake("mean_frequencies", "Those are mean counts. Turn each row into frequencies first.")
def mean_counts(draws):
    return draws.mean(axis=0)


@mistake("mean_frequencies", "The frequencies are added up, but not divided by the number of draws.")
def summed(draws):
    return (draws / draws.sum(axis=1, keepdims=True)).sum(axis=0)


@mistake("mean_frequencies", "numpy lines the row totals up with the columns, unlike R. Keep them as a column.")
def totals_along_columns(draws):
    return (draws / draws.sum(axis=1)).mean(axis=0)


@mistake("mean_frequencies", "Every row is divided by the first row's total, but the totals differ.")
def first_total(draws):
    return draws.mean(axis=0) / draws[0].sum()


@mistake("mean_frequencies", "The frequencies were stored in an array of integers, which cut them down to 0 or 1.")
def stored_as_integers(draws):
    for h in range(len(draws)):
        draws[h] = draws[h] / draws[h].sum()
    return draws.mean(axis=0)


@correct("mean_frequencies")
def colour_by_colour(draws):
    return [sum(row[j] / sum(row) for row in draws) / len(draws) for j in range(len(draws[0]))]


@correct("mean_frequencies")
def weighted_rows(draws):
    return np.dot(1 / draws.sum(axis=1), draws) / len(draws)
