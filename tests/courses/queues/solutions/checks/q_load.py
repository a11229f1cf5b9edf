from hypothesis import strategies as st

from grader.authoring.api import Exercise, Item, choice, given, inputs, matches, proportional, reals, vectors

RATES = inputs(arrival=reals(0.1, 2), service=reals(2.5, 10)).pin(arrival=9.0, service=10.0)
COSTS = given("linear_cost", slope=reals(0.5, 3)) | st.just(given("square_cost"))
WAITS = inputs(waits=vectors(reals(0.2, 9), 1, 8), cost=COSTS)
LENGTHS = inputs(k=[0, 1, 4, 9], load=reals(0.2, 0.9))

EXERCISE = Exercise(
    points=20,
    extra=2,
    items=[
        Item("mean_in_line", points=10, checks=[matches(RATES)]),
        Item("total_cost", points=6, checks=[matches(WAITS)], too_simple=True),
        Item("length_weight", points=2, extra=True, checks=[proportional(LENGTHS, over="k")], too_simple=True),
        Item("when_overloaded", points=4, checks=[choice(a="Nothing drains the excess.", c="Its rate is fixed.")]),
    ],
    hints=["Work out the load first.", "A power is written with **."],
)
