from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashcards.deck import Card, Formula
from flashcards.library.bundled import bundled_deck
from flashcards.marking.marker import mark, preview

ANSWERS = sorted(Path(__file__).with_name("answers").glob("*.txt"))
FORMULA_CARDS = st.sampled_from(
    [
        "9",
        "11",
        "13",
        "14",
        "15",
        "16",
        "17",
        "19",
        "21",
        "25",
        "37",
        "clt",
        "dirichlet_posterior",
        "multinomial_loglik",
    ]
)
FRAGMENTS = [
    *"k w t p q m x d e j c 0 1 9 . , ; : ( ) [ ] { } | || ^ _ - + * / ! = ~ ∝ ∫ Σ ∏ ⁻ ʷ ₁ ' \\ ρ θ ∞",
    *["rho", "Beta", "exp", "log", "sum", "int", "dw", "dt", "where", "from", " to ", "norm", "max", "prior", "choose"],
    *["\\frac", "_0^1", ".sum()", "geometric", "for j in range(c)", "mean", "lambda w:"],
    *["rng.gamma(", "rnorm(1,", ".pdf(", "scale=", "...", "_1", "\\hat", "\\binom", "@", "alpha", "theta"],
]
quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize("path", ANSWERS, ids=lambda path: path.stem)
def test_labelled_answers(library, path):
    rows = [line.split(" ", 2) for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    marked = [(label, mark(library.deck_with(card).find(card), answer).verdict, answer) for card, label, answer in rows]
    assert [row for row in marked if row[1] not in (row[0], "unreadable")] == []
    for label, least in (("right", 0.98), ("wrong", 0.85)):
        agreed = [verdict == label for given, verdict, _ in marked if given == label]
        assert sum(agreed) >= least * len(agreed)


@pytest.mark.parametrize(
    ("card", "answer", "reason"),
    [
        (11, "", "no formula"),
        (11, "rho*B(k,rho+1", "still open"),
        (11, "a*B(k,a+1)", "k, ρ"),
        (13, "rho*B(k,rho+1)", "as an integral"),
        (13, "int_0^50 rho exp(-(rho+1)w) (1-exp(-w))^(k-1) dw", "cut short"),
        (14, "exp(-w) (1-exp(-w))^k-1 rho exp(-rho w)", "Bracket"),
        (14, "∝ exp(-(rho+1)w) (1-exp(-w))^(k-1)", "in full"),
        (17, "Beta", "2 parameters"),
        (19, "t = exp(-w)", "not an equation"),
        (11, "P(K > k) = rho B(k, rho+1)", "is not the density"),
        (11, "F(k) = rho B(k, rho+1)", "names the distribution function"),
        (14, "f(k | w) = rho exp(-(rho+1) w) (1-exp(-w))^(k-1)", "is not the density"),
        ("multinomial_loglik", "L = sum x_j log(theta_j)", "names the likelihood"),
        ("multinomial_loglik", "entropy = sum x_j log(theta_j)", "formula alone"),
        ("multinomial_mle", "theta_1 = x_j/n", "subscripts"),
        (37, "|p - q| / 2", "vector"),
        (11, "k+" * 400 + "k", "at most"),
        (11, "sum_{j=1}^{999} sum_{i=1}^{999} sum_{h=1}^{999} i j h", "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_answer_with_no_clear_meaning_is_unreadable_and_says_why(library, card, answer, reason):
    result = mark(library.deck_with(str(card)).find(str(card)), answer)
    assert result.verdict == "unreadable"
    assert reason in result.reason


@pytest.mark.parametrize(
    "answer",
    ["9^9^9^9^9", "(9!)!!!", "1e999", "1/0", ", " * 290, "ρ" * 600, "-" * 599 + "k", "(" * 299 + "k" + ")" * 299],
    ids=lambda answer: answer[:9],
)
def test_huge_values_and_deep_nesting_get_a_verdict(deck, answer):
    assert mark(deck.find("11"), answer).verdict in ("wrong", "unreadable")


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [
        *((fitting, "right") for fitting in (", w > 0", " for k >= 1", ", 0 < w < inf", " * I(w>0)", ", 0 < t < 1")),
        *((other, "wrong") for other in (", w >= 1", " for k >= 0", ", 0 < w < 1", ", w in (0,1)", " 1{k>=0}")),
    ],
)
def test_a_condition_must_fit_the_card(deck, condition, verdict):
    assert mark(deck.find("14"), "rho exp(-(rho+1)w) (1-exp(-w))^(k-1)" + condition).verdict == verdict


def law_card(answer):
    variables = dict.fromkeys("abmv", (1.5, 4.0))
    return Card("?", "1", "!", formula=Formula(answer, variables, subject="x"))


@pytest.mark.parametrize(
    ("own", "right", "wrong"),
    [
        ("Gamma(a, b)", "rng.gamma(a, 1/b)", "rng.gamma(a, b)"),
        ("Gamma(a, b)", "np.random.default_rng(1).gamma(a) / b", "np.random.gamma(shape=a, scale=b)"),
        ("Gamma(a, b)", "stats.gamma.rvs(a, scale=1/b)", "stats.gamma.rvs(a, 1/b)"),
        ("Gamma(a, b)", "x <- rgamma(1, a, b)", "rgamma(1, a, scale = b)"),
        ("Gamma(a, b)", "Gamma(a, scale=1/b)", "Gamma(a, rate=1/b)"),
        ("Gamma(a, b)", "random.gammavariate(alpha=a, beta=1/b)", "random.gammavariate(a, b)"),
        ("Gamma(a, scale=b)", "Gamma(a, b)", "rgamma(1, a, b)"),
        ("Normal(m, v)", "rng.normal(m, np.sqrt(v))", "rng.normal(m, v)"),
        ("Normal(m, v)", "stats.norm(m, v**0.5).rvs()", "stats.norm(loc=m, scale=v)"),
        ("Normal(m, v)", "rnorm(1, sd = sqrt(v), mean = m)", "rnorm(1, m, v)"),
        ("Normal(m, v)", "N(m, sd=sqrt(v))", "N(m, sd=v)"),
        ("Normal(m, v)", "m + sqrt(v) * rng.standard_normal()", "m + v * rng.standard_normal()"),
        ("Normal(m, sd=v)", "N(m, v)", "N(m, variance=v)"),
        ("Exponential(b)", "rng.exponential(1/b)", "rng.exponential(b)"),
        ("Exponential(b)", "stats.expon(scale=1/b)", "stats.expon(1/b)"),
        ("Exponential(b)", "rexp(1, b)", "rexp(1, 1/b)"),
        ("Exponential(b)", "Exp(b)", "Exp(mean = b)"),
        ("Uniform(a, a + b)", "stats.uniform(a, b)", "rng.uniform(a, b)"),
        ("Lognormal(m, v)", "stats.lognorm(sqrt(v), scale=exp(m))", "rng.lognormal(m, v)"),
    ],
)
def test_each_library_keeps_its_own_convention(own, right, wrong):
    assert [mark(law_card(own), answer).verdict for answer in (right, wrong)] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("card", "answer", "how"),
    [
        ("17", "Beta(k, rho+1)", "arguments are swapped"),
        ("17", "Beta(rho, k)", "first parameter is off by a constant"),
        ("15", "rgeom(1, exp(-w))", "starts at 0"),
        ("15", "Geometric(exp(w))", "reciprocal"),
        ("11", "B(k, rho+1)", "factor ρ is missing"),
        ("11", "1 / (rho B(k, rho+1))", "reciprocal"),
        ("14", "rho exp(rho w) exp(-w) (1-exp(-w))^(k-1)", "sign of the exponent in exp(ρ · w)"),
        ("14", "rho exp(-w) exp(-w) (1-exp(-w))^(k-1)", "ρ is missing"),
        ("13", "int_0^1 rho exp(-(rho+1)w) (1-exp(-w))^(k-1) dw", "limits should be 0 to ∞"),
        ("16", "exp(-(rho+1)w) (1-exp(-w))^k", "^k should be (1 − exp(−w))^(k − 1)"),
        ("19", "log(t)", "wrong sign"),
        ("37", "sum(abs(p-q))", "constant factor: 2 times"),
        ("clt", "rng.normal(mu, sigma**2/n)", "takes the standard deviation"),
        ("gamma_average", "rng.gamma(n*alpha, n*beta)", "takes a scale"),
    ],
)
def test_a_wrong_formula_says_how(library, card, answer, how):
    result = mark(library.deck_with(card).find(card), answer)
    assert result.verdict == "wrong" and how in result.reason


def test_a_right_formula_under_another_quantity_s_name_is_not_right():
    card = bundled_deck("exam").find("share_variance")
    assert [mark(card, f"{name} = theta (1 - theta) / n").verdict for name in ("Var", "sd")] == ["right", "unreadable"]


def test_a_misspelt_word_is_read_as_meant_and_shown_so(deck):
    result = mark(deck.find("15"), "sampel k from a geometirc(exp(-w))")
    assert result.verdict == "right"
    assert result.reading.endswith("taking “sampel” for “sample”, taking “geometirc” for “geometric”")
    for another_word in ("hypergeometric(exp(-w))", "pgeom(k-1, exp(-w))"):
        assert mark(deck.find("15"), another_word).verdict == "unreadable"


def test_typed_code_is_not_run(deck, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert mark(deck.find("11"), "open('made', 'w')").verdict == "unreadable"
    assert not (tmp_path / "made").exists()


def test_the_live_line_shows_the_grouping(deck):
    formula = deck.find("14").formula
    assert preview(formula, "e^-ρw/2k") == "Read as  (exp(−ρ · w) / 2) · k"
    assert preview(formula, "(1-t)^k-1") == "Read as  (1 − t)^k − 1"


@quick
@given(card=FORMULA_CARDS, text=st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join) | st.text(max_size=20))
def test_any_text_gets_a_verdict(card, text):
    assert mark(bundled_deck("bayes" if card.isdigit() else "exam").find(card), text).verdict in (
        "right",
        "wrong",
        "unreadable",
    )


@quick
@given(
    order=st.permutations(range(4)),
    times=st.sampled_from(["*", " ", " · ", r" \cdot "]),
    constant=st.sampled_from([1, 2, 17]),
    slip=st.sampled_from([0, 0, 1, -1]),
)
def test_order_and_spelling_never_matter_and_constants_only_up_to_proportion(deck, order, times, constant, slip):
    factors = ["exp(-w)", f"(1-e^(-w))^(k-{1 + slip})", "ρ", "e^{-rho w}"]
    answer = times.join([str(constant), *(factors[at] for at in order)])
    assert mark(deck.find("16"), answer).verdict == ("wrong" if slip else "right")
    assert mark(deck.find("14"), answer).verdict == ("wrong" if slip or constant > 1 else "right")
