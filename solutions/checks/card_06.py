import numpy as np
from scipy import special

from grader.authoring.api import Exercise, Item, choice, either, given, inputs, laws, moves_like, reals, view

STEPS = np.linspace(-7, 7, 4097)  # edges of the proposal's cells, in its SDs; 0 is the middle one
SCORES = np.linspace(-5.5, 5.5, 45)  # normal scores of y, at which the trapezoid rule is all but exact


def acceptance(x, log_density, scale, steps=STEPS):
    proposals = x + scale * (steps[1:] + steps[:-1]) / 2
    return np.exp(np.minimum(log_density(proposals) - log_density(x), 0))


def move_views(x, scale, accepted, steps=STEPS):
    """The accepted proposals, and an atom at x for the rest."""
    moves = np.diff(special.ndtr(steps)) * accepted
    stays, middle = 1 - moves.sum(), len(moves) // 2
    points = x + scale * np.insert(steps[1:], middle, 1e-7)
    points[middle - 1] -= 1e-7 * scale
    state = laws.tabulated(points, np.cumsum(np.insert(moves, middle, stays)))
    either_way = moves[middle:] + moves[middle - 1 :: -1]
    distance = laws.tabulated(scale * steps[middle:] + 1e-9, np.cumsum(np.append(stays, either_way)))
    return [view("the next state", "x", state), view("the distance moved", "abs(x - start)", distance, start=x)]


def walk_given_y(x, draw_y, log_joint, scale):
    if "noise" in draw_y.keywords:
        ys = x + draw_y.keywords["noise"] * SCORES
    else:
        df = draw_y.keywords["df"]
        ys = special.chdtri(df + 1, special.ndtr(SCORES)) / (df + x * x)
    accepted = [acceptance(x, lambda point, y=y: log_joint(point, y), scale) for y in ys]
    return move_views(x, scale, np.average(accepted, axis=0, weights=np.exp(-(SCORES**2) / 2)))


def walk(x, log_density, scale):
    """Cells end where the target's support does, as its density may jump there."""
    ends = [(log_density.keywords[end] - x) / scale for end in ("low", "high") if end in log_density.keywords]
    steps = np.union1d(STEPS, [side * end for end in ends for side in (-1, 1) if abs(end) < STEPS[-1]])
    return move_views(x, scale, acceptance(x, np.vectorize(log_density, otypes=[float]), scale, steps), steps)


def noisy(noise, mean):
    joint = given("noisy_log_joint", noise=noise, mean=mean)
    return {"draw_y": given("noisy_draw_y", noise=noise), "log_joint": joint}


def student(df):
    return {"draw_y": given("student_draw_y", df=df), "log_joint": given("student_log_joint", df=df)}


STARTS = {"x": reals(-3, 3), "scale": reals(0.2, 5, log=True)}
CONSTANT = reals(-200, 200)
TARGETS = either(
    given("normal_log_density", mean=reals(-2, 2), sd=reals(0.3, 30), constant=CONSTANT),
    given("laplace_log_density", centre=reals(-2, 2), scale=reals(0.3, 30), constant=CONSTANT),
    given("flat_log_density", low=reals(-6, -3.02), high=reals(3.02, 6), constant=CONSTANT),
    given("parabola_log_density", low=reals(-6, -3.02), high=reals(3.02, 6), constant=CONSTANT),
)
WALKS = (
    inputs(**STARTS, log_density=TARGETS)
    .pin(x=1.4, log_density=given("normal_log_density", mean=0.9, sd=0.4), scale=0.3)
    .pin(x=-0.5, log_density=given("parabola_log_density", low=-1.0, high=6.0), scale=4.0)
    .pin(x=2.1, log_density=given("laplace_log_density", centre=2.0, scale=1.5), scale=1.5)
)
JOINTS = either(
    {
        "_noise": reals(0.2, 2),
        "draw_y": lambda _noise: given("noisy_draw_y", noise=_noise),
        "log_joint": lambda _noise: given("noisy_log_joint", noise=_noise, mean=reals(-2, 2), constant=CONSTANT),
    },
    {
        "_df": reals(1, 8),
        "draw_y": lambda _df: given("student_draw_y", df=_df),
        "log_joint": lambda _df: given("student_log_joint", df=_df, constant=CONSTANT),
    },
)
SWEEPS = inputs(JOINTS, **STARTS).pin(x=1.5, **noisy(0.2, -1.0), scale=0.25).pin(x=-2.8, **student(3.0), scale=3.0)
WHEN = choice(
    a="A missing constant alone is no obstacle: a conditional is often recognised from its kernel, and drawn directly.",
    b="Strong dependence slows the chain down, but a Metropolis step on the same conditional would be no faster.",
    d="DA never draws from π itself. It only needs the two conditionals, so look at those.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("metropolis_step", points=5, checks=[moves_like(walk, WALKS, n=2000)]),
        Item("da_metropolis_step", points=3, checks=[moves_like(walk_given_y, SWEEPS, n=2000)]),
        Item("when_metropolis_within_gibbs", points=2, checks=[WHEN]),
    ],
)
