"""Problem 3's incomes, from the file that course.toml names, in that file's order and units."""

from grader.authoring.data import column, course_of
from grader.errors import UserError

FEWEST_DIFFERENT, MOST = 20, 20_000  # a histogram needs some; and the checks resample them 10,000 times

_course = course_of(__file__)
INCOME = column(_course, "income", positive=True)

if len(set(INCOME)) < FEWEST_DIFFERENT or len(INCOME) > MOST:
    raise UserError(
        f"{_course.settings.data['income']} holds {len(INCOME):,} incomes, {len(set(INCOME)):,} of them different. "
        f"Problem 3 needs at least {FEWEST_DIFFERENT} different ones, and at most {MOST:,} in all."
    )
