import math

import numpy as np
from scipy import special

from grader.authoring.variants import correct, mistake


@mistake("unconstrained_gradient", "Those are the terms of the sum themselves, not their derivatives.")
def not_differentiated(theta, counts):
    return counts * np.log(theta)


@mistake("unconstrained_gradient", "Each log is multiplied by its count, and so is its derivative.")
def counts_dropped(theta, counts):
    return 1 / theta


@mistake("unconstrained_gradient", "That is the derivative of a Binomial log-likelihood. Here θⱼ is in one term only.")
def each_as_binomial(theta, counts):
    return counts / theta - (counts.sum() - counts) / (1 - theta)


@correct("unconstrained_gradient")
def term_by_term(theta, counts):
    return [n / t for n, t in zip(counts, theta, strict=True)]


@correct("unconstrained_gradient")
def complex_steps(theta, counts):
    return np.log(theta + 1e-20j * np.eye(len(theta))).imag @ counts * 1e20


@mistake("multinomial_loglik", "The last type's term is missing. Its share is what the others leave of 1.")
def last_term_dropped(theta_free, counts):
    return counts[:-1] @ np.log(theta_free)


@mistake("multinomial_loglik", "The last share is 1 minus the sum of the others, not of their logs.")
def inner_log(theta_free, counts):
    return counts[:-1] @ np.log(theta_free) + counts[-1] * np.log(1 - np.log(theta_free).sum())


@mistake("multinomial_loglik", "That includes the log of the Multinomial coefficient. Leave the constant out.")
def with_coefficient(theta_free, counts):
    constant = special.gammaln(counts.sum() + 1) - special.gammaln(counts + 1).sum()
    return constant + counts @ np.log([*theta_free, 1 - sum(theta_free)])


@mistake("multinomial_loglik", "The product of the powers underflows to 0 before its log is taken. Add logs instead.")
def log_taken_last(theta_free, counts):
    return np.log(np.prod(np.array([*theta_free, 1 - sum(theta_free)]) ** counts))


@correct("multinomial_loglik")
def in_a_loop(theta_free, counts):
    total = counts[-1] * math.log(1 - sum(theta_free))
    for j, share in enumerate(theta_free):
        total += counts[j] * math.log(share)
    return total


@correct("multinomial_loglik")
def by_xlogy(theta_free, counts):
    return special.xlogy(counts[:-1], theta_free).sum() + special.xlog1py(counts[-1], -theta_free.sum())


@mistake("multinomial_score", "The last share depends on every free θⱼ, so its term has a derivative too.")
def last_share_held(theta_free, counts):
    return counts[:-1] / theta_free


@mistake("multinomial_score", "A sign is lost in the chain rule: the last share falls as θⱼ rises.")
def chain_rule_sign(theta_free, counts):
    return counts[:-1] / theta_free + counts[-1] / (1 - theta_free.sum())


@mistake("multinomial_score", "The last share is 1 minus the sum of all the free shares, not 1 − θⱼ.")
def own_complement(theta_free, counts):
    return counts[:-1] / theta_free - counts[-1] / (1 - theta_free)


@correct("multinomial_score")
def common_denominator(theta_free, counts):
    last = 1 - math.fsum(theta_free)
    return [(counts[j] * last - counts[-1] * t) / (t * last) for j, t in enumerate(theta_free)]


@correct("multinomial_score")
def by_jacobian(theta_free, counts):
    jacobian = np.vstack([np.eye(len(theta_free)), -np.ones(len(theta_free))])
    return (counts / np.append(theta_free, 1 - theta_free.sum())) @ jacobian


@mistake("multinomial_mle", "Return all p shares. The last comes from the constraint.")
def free_shares_only(counts):
    return counts[:-1] / counts.sum()


@mistake("multinomial_mle", "1,447 is the size of one poll. Work n out from the counts.")
def size_of_the_poll(counts):
    return counts / 1447


@mistake("multinomial_mle", "That is a posterior mean under a uniform prior. The MLE adds nothing to the counts.")
def smoothed(counts):
    return (counts + 1) / (counts + 1).sum()


@correct("multinomial_mle")
def last_by_constraint(counts):
    free = [count / sum(counts) for count in counts[:-1]]
    return (*free, 1 - sum(free))


@correct("multinomial_mle")
def by_linear_system(counts):
    free = np.linalg.solve(counts[-1] * np.eye(len(counts) - 1) + counts[:-1, None], counts[:-1])
    return np.append(free, 1 - free.sum())


@mistake("lagrangian_gradient", "That is for L with + λ(Σ θⱼ − 1). This L subtracts the term.")
def term_added(theta, lam, counts):
    return [*(counts / theta + lam), theta.sum() - 1]


@mistake("lagrangian_gradient", "The derivative in λ has the wrong sign: a minus stands before the bracket.")
def last_sign(theta, lam, counts):
    return [*(counts / theta - lam), theta.sum() - 1]


@mistake("lagrangian_gradient", "The derivative in λ is missing. It comes last, and gives back the constraint.")
def shares_only(theta, lam, counts):
    return counts / theta - lam


@correct("lagrangian_gradient")
def as_list(theta, lam, counts):
    return [(n - lam * t) / t for n, t in zip(counts, theta, strict=True)] + [-(sum(theta) - 1)]


@correct("lagrangian_gradient")
def by_complex_steps(theta, lam, counts):
    points = np.append(theta, lam) + 1e-20j * np.eye(len(theta) + 1)
    return (np.log(points[:, :-1]) @ counts - points[:, -1] * (points[:, :-1].sum(axis=1) - 1)).imag * 1e20


@mistake("lagrange_multiplier", "That sign belongs to L with + λ(Σ θⱼ − 1). This L subtracts the term.")
def other_sign(counts):
    return -counts.sum()


@mistake("lagrange_multiplier", "That is 1/λ. Solve the equation in θⱼ for θⱼ again, and see where λ lands.")
def reciprocal(counts):
    return 1 / counts.sum()


@mistake("lagrange_multiplier", "1,447 is right for one poll only. Work λ out from the counts.")
def for_the_poll(counts):
    return 1447


@correct("lagrange_multiplier")
def from_first_equation(counts):
    return counts[0] / (counts / counts.sum())[0]


@correct("lagrange_multiplier")
def plain_sum(counts):
    return math.fsum(counts)


@mistake("score_equations_matrix", "That is the transpose. Equation j, with its nⱼ, belongs in row j.")
def transposed(counts):
    return counts[-1] * np.eye(len(counts) - 1) + counts[:-1]


@mistake("score_equations_matrix", "θₚ holds every free share, so each equation involves them all, not only its own.")
def diagonal_only(counts):
    return np.diag(counts[:-1] + counts[-1])


@mistake("score_equations_matrix", "nₚ multiplies θⱼ alone in equation j, so it belongs only on the diagonal.")
def last_count_everywhere(counts):
    return counts[-1] * np.ones((len(counts) - 1, len(counts) - 1)) + counts[:-1, None]


@correct("score_equations_matrix")
def entry_by_entry(counts):
    free = range(len(counts) - 1)
    return [[counts[j] + counts[-1] * (i == j) for i in free] for j in free]


@correct("score_equations_matrix")
def by_outer_product(counts):
    ones = np.ones(len(counts) - 1)
    return np.outer(counts[:-1], ones) + np.diag(counts[-1] * ones)


@mistake("ratios_to_last_share", "Those are θₚ / θⱼ, the ratios upside down.")
def upside_down(counts):
    return counts[-1] / counts[:-1]


@mistake("ratios_to_last_share", "Those are the shares themselves. Divide each by the last.")
def shares_for_ratios(counts):
    return counts[:-1] / counts.sum()


@mistake("ratios_to_last_share", "Leave out θₚ / θₚ: there are p − 1 ratios.")
def with_the_last(counts):
    return counts / counts[-1]


@correct("ratios_to_last_share")
def from_the_mle(counts):
    theta = counts / counts.sum()
    return theta[:-1] / theta[-1]


@correct("ratios_to_last_share")
def by_unpacking(counts):
    *others, last = counts.tolist()
    return [count / last for count in others]
