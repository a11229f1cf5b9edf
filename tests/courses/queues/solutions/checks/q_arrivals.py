from scipy import stats

from grader.authoring.api import (
    Exercise,
    Item,
    barred,
    draws_from,
    estimates,
    inputs,
    integers,
    laws,
    moves_like,
    reals,
)

RATES = inputs(rate=reals(0.3, 6)).pin(rate=3.0)
STARTS = inputs(k=integers(1, 9), load=reals(0.3, 0.9)).pin(k=0, load=0.4)
BATCHES = inputs(rate=reals(0.3, 2), size=integers(20, 40)).pin(rate=2.0, size=25)

GAPS = draws_from(lambda rate: laws.of(stats.expon(scale=1 / rate)), RATES, n=400)
STEPS = moves_like(lambda k, load: laws.finite([max(k - 1, 0), k + 1], [1, load]), STARTS, n=400)
SHARES = estimates(lambda rate, size: laws.share(stats.expon.sf(rate), size), BATCHES, n=60)

EXERCISE = Exercise(
    points=15,
    items=[
        Item("sample_gaps", points=7, checks=[GAPS, barred("expon", reason="Draw the gaps without scipy.")]),
        Item("next_length", points=4, checks=[STEPS], too_simple=True),
        Item("share_of_long_gaps", points=4, checks=[SHARES], too_simple=True),
    ],
    hints=["numpy's exponential takes a scale, which is 1 / rate."],
)
