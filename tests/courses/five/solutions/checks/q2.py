from scipy.stats import beta

from grader.authoring.api import Exercise, Item, draws_from, inputs, laws, reals, vectors, view


def views(alpha):
    shares = [view(f"θ{j + 1}", f"x[{j}]", laws.of(beta(a, alpha.sum() - a))) for j, a in enumerate(alpha)]
    return [*shares, view("the sum", "sum(x)", laws.exactly(1))]


CHECK = draws_from(views, inputs(alpha=vectors(reals(0.5, 9), 3)).take(2), n=2000)
EXERCISE = Exercise(points=1, items=[Item("sample_dirichlet", points=1, checks=[CHECK])], hints=[])
