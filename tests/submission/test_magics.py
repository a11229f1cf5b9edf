"""Magics are translated line for line, and plain Python is left as it is."""

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.magics import without_magics

PYTHON = [
    "run -= 1",
    "x = (7\n% 2\n!= 0)",
    "x = 7 \\\n%n",
    "s = '''it's (\n%time\n!ls\n'''",
    's = "a \\" ( # \\\n!b"',
    "x = 1  # why? it's [",
    "if x:\n    y = '%d?' % x",
]
MAGICS = {"!pip install 'a": "pass", "%cd (": "pass", "np.sum?": "pass", "y = %time f(x)": "y = f(x)"}


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PYTHON, *MAGICS])))
def test_only_the_magics_change(lines):
    assert without_magics("\n".join(lines)) == "\n".join(MAGICS.get(line, line) for line in lines)
