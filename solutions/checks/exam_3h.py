from grader.authoring.api import Exercise, Item, choice, inputs, normal_qq, plots

from ._bootstrap import income_bootstrap
from ._skewed import samples

MEANS, _ = income_bootstrap()
DRAWN = inputs(means=samples(100, 400)).pin(means=MEANS[:1000]).pin(means=MEANS).take(3)
VERDICT = choice(
    inputs(means=MEANS),
    a="Look at both ends of the plot, or work out the skewness of the means: it is beyond ±0.3.",
    b="It is the means that are plotted, not the incomes. Work out their own skewness.",
    c="That bend would mean a long left tail. Work out the skewness of the means.",
    d="The plot's slope is the SD of the means, and its height their mean. Only its straightness matters.",
)
WHY = choice(
    a="More resamples show the distribution of the mean more clearly. They do not change its shape.",
    b="The mean's third central moment falls like 1/n². Skewness divides that by the cube of the mean's SD.",
    c="It fades gradually, and no one n serves for all populations: the more skewed, the larger n must be.",
)

EXERCISE = Exercise(
    points=20,
    items=[
        Item("plot_normal_qq", points=10, checks=[plots(lambda means: [normal_qq(means)], DRAWN)]),
        Item("normal_qq_verdict", points=5, checks=[VERDICT]),
        Item("why_means_look_normal", points=5, checks=[WHY]),
    ],
)
