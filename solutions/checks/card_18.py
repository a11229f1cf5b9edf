from scipy import stats

from grader.authoring.api import Exercise, Item, draws_from, inputs, integers, laws, reals


def law(k, rho):
    return laws.of(stats.beta(rho + 1, k))


SHAPES = inputs(k=integers(1, 50), rho=reals(0.5, 6)).pin(k=1, rho=0.5).pin(k=8, rho=2.5)

EXERCISE = Exercise(points=10, items=[Item("sample_t_given_k", points=10, checks=[draws_from(law, SHAPES, n=3000)])])
