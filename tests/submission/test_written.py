import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.written import MAX_CHARACTERS, read_explanation

TEX = r"The prior is $\prod \theta_j^{\alpha_j-1}$ so \frac{a}{b} \times \beta and \nu."


def read(code, data=None):
    return read_explanation("WRITTEN_2D", [("exam_2d.py", code, data or code.encode())])


def notebook(*cells):
    return read("", json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}).encode())


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (f'"""\n{TEX}\n"""', TEX),
        (f'r"""\n{TEX}\n"""', TEX),
        (r'"""With \underline{N}, \xi and \Nu."""', r"With \underline{N}, \xi and \Nu."),
        (r'"$\nu \neq 0$"', r"$\nu \neq 0$"),
        (r'"$\begin{matrix} a \\ b \end{matrix}$"', r"$\begin{matrix} a \\ b \end{matrix}$"),
        (r'"$\\theta$ is \"big\".\nand \u03b8 too"', '$\\theta$ is "big".\nand θ too'),
        (r'rf"$\frac{{a}}{{b}}$"', r"$\frac{a}{b}$"),
        ('"""\\\n    One.\n    Two.\n""".strip()', "One.\nTwo."),
        ('textwrap.dedent("""\n    One.\n\n    Two.\n    """)', "One.\n\nTwo."),
        ('"""\n"""\nWRITTEN_2D += "One. "\nWRITTEN_2D += r"\\xi"', r"One. \xi"),
        ('(\n    "One, "  # a comment\n    "two"\n) + "."', "One, two."),
        ('" ".join(["One", "two."])', "One two."),
        ('"One."\nmore = " Two."\nWRITTEN_2D = WRITTEN_2D + more', "One. Two."),
        ('\\\n    "Continued."', "Continued."),
        ('"Old."\nWRITTEN_2D: str = "New."', "New."),
        ('"Mine."\nWRITTEN_2D = """\n"""', "Mine."),
        ("\"Final.\"\n'''\nWRITTEN_2D = \"A draft.\"\n'''", "Final."),
        (r'"$\\xi + \alpha$"', r"$\xi + \alpha$"),
        ('"""It is "flat""""', 'It is "flat"'),
        ('"""\nw = m / (m + n)\nIs it?\n"""', "w = m / (m + n)\nIs it?"),
        ('"""\n"""\n\n\n# The next exercise starts on this line\ndef f(): pass', ""),
    ],
)
def test_text_is_read_as_it_was_meant_with_nothing_to_report(source, text):
    explanation = read(f"def broken(:\nx = f(\nWRITTEN_2D = {source}\n")
    assert (explanation.text, explanation.notes) == (text, ())


@pytest.mark.parametrize(
    ("source", "text", "note"),
    [
        ('f"""\nIt is worth {m} people.\n"""', "It is worth {m} people.", "shown as typed"),
        (r'f"$x^{\alpha_{1}}$"', r"$x^{\alpha_{1}}$", "shown as typed"),
        ('"It is %d." % m', "It is %d.", "shown as typed"),
        ('"It is {}.".format(m)', "It is {}.", "shown as typed"),
        ('open("mine.md").read()', "", "made by code"),
        ('"Old."\nWRITTEN_2D = open("mine.md").read()', "Old.", "made by code"),
        ('"One line,\nand another."', "One line,\nand another.", "not a string"),
        ("“Curly,\nquotes.”\n\ndef f(): pass", "Curly,\nquotes.", "not a string"),
        ('"See ![it](attachment:a.png)"', "See ![it](attachment:a.png)", "has a picture"),
        ('""\n"""The powers add, so it is conjugate."""', "", "follows its closing quotes"),
        ('""\ndef WRITTEN_2D():\n    return "Mine."', "", "not a variable"),
        ('""\n\n# %% [markdown]\n# ## WRITTEN_2D\n# Mine.', "", "not a variable"),
        ('"It is " + str(f(2))', "It is", "made by code"),
        ("'It's flat'", "It's flat", "not a string"),
        ('"""\nNo end.\nWRITTEN_2E = """\nNext.\n"""', "No end.", "no closing quotes"),
        ('"""\n"""\nThe powers add, so it is conjugate.', "", "follows its closing quotes"),
        ('"ab"' + "\nWRITTEN_2D += WRITTEN_2D" * 200, "ab" * (MAX_CHARACTERS // 2), "cut after 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_whole_is_reported(source, text, note):
    explanation = read(f"WRITTEN_2D = {source}\n")
    assert explanation.text == text
    assert [note in said and "WRITTEN_2D in exam_2d.py" in said for said in explanation.notes] == [True]


@pytest.mark.parametrize(
    "heading",
    [
        "### Written 2D\n",
        "<h3>WRITTEN_2D</h3>\n",
        "# Problem 2\n\nWRITTEN_2D\n",
        "## WRITTEN_2D\n",
        "**WRITTEN\\_2D**: ",
        "`written_2d`\n\n",
        "WRITTEN_2D\n---\n",
        "### Part d (WRITTEN_2D)\n",
    ],
)
def test_a_markdown_cell_headed_with_the_name_counts(heading):
    cells = [("code", 'WRITTEN_2D = """\n"""'), ("markdown", f"{heading}{TEX}\n# WRITTEN_2E\nAnother.")]
    assert notebook(*cells, ("markdown", "Chat about WRITTEN_2D")).text == TEX


def test_a_heading_alone_heads_the_next_cell_and_a_variable_is_kept_beside_it():
    cells = [("code", 'WRITTEN_2D = """\n%d \\xi\nWhy?\n"""'), ("markdown", "# WRITTEN_2D"), ("markdown", "More.")]
    assert notebook(*cells, ("markdown", "Not this.")).text == "%d \\xi\nWhy?\n\nMore."


def test_an_unclosed_docstring_does_not_hide_the_text_after_it():
    assert read('def f():\n    """Open\n\nWRITTEN_2D = r"""\nMine.\n"""\n').text == "Mine."


def test_the_first_file_with_text_is_shown_and_a_rival_is_named():
    files = [(name, f'WRITTEN_2D = "{text}"', b"") for name, text in [("a.py", ""), ("b.py", "B"), ("c.py", "C")]]
    explanation = read_explanation("WRITTEN_2D", files)
    assert explanation.text == "B" and "c.py has another" in explanation.notes[0]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([r"\theta", r"\nu", r"\xi", r"\underline{N}", r"\bar y", "$", "{", "#", "é", "'"])))
def test_tex_survives_any_kind_of_string(words):
    text = " ".join(words)
    assert {read(f'WRITTEN_2D = {prefix}"""\n{text}\n"""').text for prefix in ("", "r", "f")} == {text}
