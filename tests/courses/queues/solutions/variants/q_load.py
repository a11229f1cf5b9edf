import math

from grader.authoring.variants import correct, mistake


@mistake("mean_in_line", "That counts the customer being served too.")
def whole_system(arrival, service):
    return arrival / (service - arrival)


@mistake("mean_in_line", "That is the mean wait, not the mean number waiting.")
def mean_wait(arrival, service):
    return arrival / service / (service - arrival)


@mistake("mean_in_line", None)
def caret_for_power(arrival, service):
    return (arrival / service) ^ 2 / (1 - arrival / service)


@correct("mean_in_line")
def from_the_rates(arrival, service):
    return arrival * arrival / (service * (service - arrival))


@correct("mean_in_line")
def by_series(arrival, service):
    load = arrival / service
    return math.fsum((k - 1) * (1 - load) * load**k for k in range(1, 400))


@mistake("total_cost", "Python counts from 0, so the first wait was skipped.")
def from_one(waits, cost):
    return sum(cost(waits[i]) for i in range(1, len(waits)))


@correct("total_cost")
def by_map(waits, cost):
    return math.fsum(map(cost, waits))


@mistake("length_weight", "The base and the power are swapped.")
def swapped_power(k, load):
    return (k + 1) ** load


@correct("length_weight")
def normalised(k, load):
    return (1 - load) * load**k
