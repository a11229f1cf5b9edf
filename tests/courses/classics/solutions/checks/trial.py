from grader.authoring.api import Exercise, Item, like_reference

EXERCISE = Exercise([Item("chance_new_is_better", points=10, checks=[like_reference(rtol=0, atol=0.001)])])
