"""Problem 3's incomes, from the file that course.toml names, in that file's order and units."""

from grader.authoring.data import column, course_of

INCOME = column(course_of(__file__), "income", positive=True)
