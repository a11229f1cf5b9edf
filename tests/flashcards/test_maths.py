import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashcards.maths.prose import set_formula, typeset

COMMANDS = [r"\\", r"\frac", r"\left", r"\right", r"\sqrt", r"\text", r"\sum", r"\over", r"\hat", r"\href"]
quick = settings(derandomize=True, database=None, deadline=None, max_examples=120)


@pytest.mark.parametrize(
    ("tex", "line"),
    [
        (r"\frac{a+b}{c}", "(a + b)/c"),
        (r"\frac{1}{2\pi} - \frac12 x", "1/(2π) − (1/2) x"),
        (r"\frac{\frac{a}{b}}{c} \log\frac{x}{y}", "((a/b)/c) log(x/y)"),
        (r"\frac{1}{n(n+1)} = \frac{\log x}{\Gamma(a+b)}", "1/(n(n + 1)) = (log x)/Γ(a + b)"),
        (r"\binom{n}{k} p^k (1-p)^{n-k}", "C(n, k) pᵏ(1 − p)ⁿ⁻ᵏ"),
        (r"e^{-\rho w} t^\rho w", "e^(−ρw) t^ρ w"),
        (r"\sum_{j=1}^c x_j \int_0^\infty f\,dx", "∑[j = 1 to c] xⱼ ∫[0 to ∞] f dx"),
        (r"\sqrt{p(1-p)/n} + \sqrt[3]{x}", "√(p(1 − p)/n) + ³√x"),
        (r"\mathbb{E}[\hat\theta|y] \le \operatorname{Var}(\bar{y})", "𝔼[θ\u0302 | y] ≤ Var(y\u0304)"),
        (r"\begin{cases} 1 & \text{if } x<0 \\ 0 & \text{otherwise} \end{cases}", "{1, if x < 0; 0, otherwise}"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a = b = c"),
        (r"\left(\frac{a}{b}\right)^2 {a+b}^2", "(a/b)²(a + b)²"),
        (r"95% \unknown{x}", "95% unknown x"),
    ],
)
def test_one_line_has_the_brackets_that_it_needs(tex, line):
    assert set_formula(tex) == line


def test_a_display_formula_is_stacked_where_it_fits():
    text = r"So \[\sum_{j=1}^c \frac{x_j}{n} \int_0^1 f\,dt\]. Then"
    assert typeset(text, 40).split("\n") == ["So", "   c  xⱼ ⌠1", "   ∑  ── ⎮  f dt", "  j=1 n  ⌡0", "Then"]
    assert typeset(text, 10) == "So\n  ∑[j = 1 to c] (xⱼ/n) ∫[0 to 1] f dt\nThen"
    assert typeset(text) == "So ∑[j = 1 to c] (xⱼ/n) ∫[0 to 1] f dt. Then"


@pytest.mark.parametrize(
    "form",
    [
        *(r"\(@\)", r"\[@\]", "[$]@[/$]", "[$$]@[/$$]", "$@$", "$ @ $", "$$@$$", "[latex]$@$[/latex]"),
        *("[latex]@[/latex]", r"[latex]\begin{equation*}@\end{equation*}[/latex]", r"\begin{align}@\end{align}"),
        "<math><mfrac><mn>1</mn><msup><mi>r</mi><mn>2</mn></msup></mfrac></math>",
        '<math><semantics><mi>?</mi><annotation encoding="application/x-tex">@</annotation></semantics></math>',
    ],
)
def test_every_way_to_mark_a_formula(form):
    assert typeset("It is " + form.replace("@", r"\frac{1}{r^{2}}") + ".") == "It is 1/r²."


def test_latex_s_text_mode_keeps_its_words_and_its_formulas():
    source = r"[latex]\textbf{Two} laws \& \begin{itemize}\item $x^2$\item \(\{y\}\)\end{itemize}[/latex]"
    assert typeset(source) == "Two laws & \n• x²\n• {y}"


def test_mathml_names_accents_and_entities():
    body = "<mi>log</mi><mo>&ApplyFunction;</mo><mover><mi>&theta;</mi><mo>^</mo></mover><mo>&lt;</mo>"
    assert typeset(f"<math>{body}<msqrt><mi>a</mi><mo>+</mo><mn>1</mn></msqrt></math>") == "log θ\u0302 < √(a + 1)"


@pytest.mark.parametrize("text", ["$5 or $10", "$5-$10", "$HOME/$USER", "a$x + b$y", "`$x$`", r"\$x\$", r"\(open"])
def test_dollars_that_are_not_maths_stay(text):
    assert typeset(text) == text


@quick
@given(st.lists(st.sampled_from([*"x1{}^_&|()[]% ", *COMMANDS])))
def test_malformed_tex_is_still_set_and_one_line_is_one_line(pieces):
    tex = " ".join(pieces)
    typeset(rf"\[{tex}\] [latex]{tex}[/latex] <math><![{tex}</math>", 80)
    assert "\n" not in set_formula(" ".join(pieces))


@quick
@given(
    st.recursive(
        st.sampled_from([("2", 2), ("3", 3), ("7", 7)]),
        lambda parts: st.one_of(
            st.builds(lambda a, b: (rf"\frac{{{a[0]}}}{{{b[0]}}}", a[1] / b[1]), parts, parts),
            st.builds(lambda a, b: (f"{a[0]}+{b[0]}", a[1] + b[1]), parts, parts),
            st.builds(lambda a, b: (rf"({a[0]})\cdot\frac{{1}}{{{b[0]}}}", a[1] / b[1]), parts, parts),
        ),
        max_leaves=8,
    )
)
def test_a_line_has_the_value_of_its_formula(formula):
    tex, value = formula
    assert eval(set_formula(tex).replace("·", "*")) == pytest.approx(value)
