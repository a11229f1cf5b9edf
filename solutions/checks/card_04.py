from grader.authoring.api import Exercise, Item, inputs, moves_like

from ._augmentation import CHAINS, heads, law_after, noisy

STARTS = inputs(CHAINS).pin(**noisy(4.0, 0.9, -1.5)).pin(**heads(0.9, 6, 1.5, 4.0))
MOVES = moves_like(lambda x, draw_x: law_after(x, draw_x, 1), STARTS, n=2000)

EXERCISE = Exercise(points=10, items=[Item("da_step", points=10, checks=[MOVES])])
