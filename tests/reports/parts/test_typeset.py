import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.reports.parts.typeset import typeset


@pytest.mark.parametrize("typed", [r"$\theta$", r"$ \theta $", r"$$\theta$$", r"\(\theta\)", r"\[\theta\]"])
def test_maths_is_typeset_and_keeps_its_source(typed):
    page = typeset(f"So {typed} is **small**.")
    assert "<mi>θ</mi>" in page and r">\theta</annotation>" in page and "<strong>small</strong>" in page


@pytest.mark.parametrize(
    "typed",
    [r"\frac{a}{b} \times \beta", "2*a*b and x**2 + y**2", "from $40,000 to $50,000", "a_1 < b_2 &lt;", "[1]: a_b"],
)
def test_what_only_looks_like_markup_is_shown_as_typed(typed):
    assert html.unescape(typeset(typed)) == f"<p>{typed}</p>\n"


@pytest.mark.parametrize("tex", [r"x^", r"\left(", r"\newcommand{\a}{\a\a}\a", "{" * 1500 + "}" * 1500])
def test_bad_tex_is_shown_as_code(tex):
    assert f"<code>{tex}</code>" in typeset(f"${tex}$")


def test_a_derivation_over_several_lines_is_one_formula_with_rows():
    page = typeset("So\n$$\n\\begin{aligned}\na &= b\n+ c \\\\\n&= d\n\\end{aligned}\n$$\nor 2$\\pi$.")
    assert page.count("<mtr>") == 2 and "<li>" not in page and "<mi>π</mi>" in page


PIECES = ["$", "$$", r"\text{", "}", "<script>", "</math>", r"\href{javascript:x}{", r"\style{top:0}{", "\n", "&lt;b>"]
PIECES += ["![a](b)", "[a](b)", "```", r"\begin{align}", r"\end{align}", '" onclick="', r"\color{", "x"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_nothing_typed_becomes_a_script_a_link_or_a_style(pieces):
    for tag in re.findall(r"<[^>]*>", typeset("$" + "".join(pieces) + "$")):
        assert re.fullmatch(
            r'</?(p|code|pre|m[a-z]+|semantics|annotation|br)( (?!href|style|src|on)\w+="[^"]*")* ?/?>', tag
        )
