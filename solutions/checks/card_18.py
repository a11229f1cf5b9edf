from scipy import stats

from grader.authoring.api import Exercise, Item, draws_from, inputs, integers, laws, reals


def law(k, rho):
    return laws.of(stats.beta(rho + 1, k))


# A shape that is off by one shows most where it is smallest.
SMALLEST = draws_from(law, inputs(k=1, rho=0.5), n=300)
ANY = draws_from(law, inputs(k=integers(1, 50), rho=reals(0.5, 6)).pin(k=8, rho=2.5), n=200)

EXERCISE = Exercise(
    points=10,
    items=[Item("sample_t_given_k", points=10, checks=[SMALLEST, ANY])],
    hints=[
        "The density is a power of t times a power of 1 − t. Which standard law has that form?",
        "rng.beta(a, b) has density proportional to t^(a − 1) (1 − t)^(b − 1). Match the powers.",
    ],
)
