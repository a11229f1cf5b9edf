"""The name that an answer is given under, as in "Var(Y) = …". A right formula under a wrong name is no right answer."""

import re

from flashcards.deck import Formula
from flashcards.marking.evaluate import FUNCTIONS
from flashcards.marking.syntax.notation import closing
from flashcards.marking.syntax.symbols import Symbols
from flashcards.marking.tree import GREEK

# The words for each quantity, in plain notation. Case matters only in a single letter.
QUANTITIES = {
    "mean": "mean|expectation|expected value|E",
    "prior mean": "prior mean|prior expectation",
    "median": "median",
    "mode": "mode|MAP",
    "maximum-likelihood estimate": "MLE|maximum[ -]likelihood",
    "variance": r"variance|var|V|sigma\^\(?2",
    "standard deviation": "sd|se|mcse|sigma",
    "precision": "precision",
    "covariance": "covariance|cov",
    "correlation": "correlation|corr?",
    "density": "density|pdf|pmf|mass|Pr|P|p|f",
    "distribution function": "cdf|cumulative|F",
    "likelihood": "likelihood|lik|L",
    "log-likelihood": "ll|loglik|l",
    "negative log-likelihood": "nll",
    "deviance": "deviance",
    "AIC": "AIC",
    "BIC": "BIC",
    "DIC": "DIC",
    "effective number of parameters": "p_?D",
    "half the deviance's variance": "p_?V",
    "effective sample size": "ESS",
    "autocorrelation time": "tau|IACT|autocorrelation time",
    "half-width": "halfwidth|margin|E",
    "width": "width",
    "total variation distance": "TV|V",
    "Wasserstein distance": "Wasserstein",
}
# Words that any right answer may be called by, besides those of its card's question.
_NEUTRAL_WORDS = (
    "answer result formula value estimate estimator error mass probability function joint marginal conditional "
    "posterior kernel sample sampling proportion share distance given from with monte carlo number needed required "
    "draws size effective minimum population integral density unnormalised target"
)
_OF_SOMETHING_ELSE = re.compile(r"[+<>]|[-^]\s*\(?\d|^[XY][ *]*[XY]$")  # P(K > k), f(k + 1), E(Y^2), Var(XY)


def is_label(side: str, symbols: Symbols) -> bool:
    """Whether one side of an equation only names something, as f(k; ρ), P(K = k), M_eff and "standard error" do."""
    formula = symbols.formula
    if side.lower() in ("", "density", formula.subject.lower()):
        return True
    if re.fullmatch(r"sigma(?:\^\(?2\)?)?", side):
        return not symbols.known("sigma")
    head = re.match(r"([A-Za-z]+)(?:-[a-z]{2,}\b)*(_(?:\w+|\([^()]*\))|\^\(?[A-Z]{2,}\)?|\d)*\s*", side)
    if not head or head[1].lower() in (*FUNCTIONS, "ln", "b", "sum", "prod", "int", "norm", "frac", "not", "law"):
        return False
    if re.search(r"\(log\b", side):
        return False
    rest = side[head.end() :]
    if rest.startswith("("):
        end = closing(side, head.end())
        if head[1] in formula.variables and not re.search("[,;|]", side[:end]):
            return False
        return is_label(side[end:].lstrip(" *"), symbols)
    if symbols.known(re.sub(r"[\s()]", "", head[0])) or (not head[2] and symbols.is_a_product(head[1])):
        return False
    # Once it is clear that these are words, they may mention a symbol: "the variance of X − Y".
    return not rest or (len(head[1]) > 1 and rest[0].isalpha() and not re.search(r"\bnot?\b|[*/^]", rest))


def misnaming(label: str, formula: Formula, question: str) -> str:
    """Return why this label may not name what the card asks for, or nothing if it does."""
    asked = formula.quantity or next(iter(_quantities_named(formula.subject)), "")
    if asked not in QUANTITIES or label.lower() == formula.subject.lower():
        return ""
    name = label.partition("(")[0]
    if (named := _quantities_named(name)) and asked not in named:
        return f"“{label}” names the {named[0]}, and the card asks for the {asked}."
    known = " ".join([question, asked, QUANTITIES[asked], _NEUTRAL_WORDS, *GREEK.values(), *formula.variables]).lower()
    if "+" in name or any(word[:4].lower() not in known for word in re.findall(r"(?<![\w^])[A-Za-z]{4,}", name)):
        return f"Can't tell whether “{label}” is the {asked}. Give the formula alone."
    if call := re.fullmatch(r"\w+(?:_\([^()]*\))?\s*\(([^()|;]*)[^()]*\)", label):
        arguments = set(re.findall("[a-z]+", call[1].lower())) & set(map(str.lower, formula.variables))
        lacks_one = asked == "density" and arguments and not arguments >= set(map(str.lower, formula.of))
        if lacks_one or _OF_SOMETHING_ELSE.search(call[1].partition(",")[0]):
            return f"“{label}” is not the {asked} that the card asks for."
    return ""


def subscripts(label: str) -> set[str]:
    """The components that a label picks out: "_1" in theta_1, and "_j" in E(theta_j | x)."""
    return {f"_{found}" for found in re.findall(r"(?:_\(?|(?<=[a-z])(?=\d))([ijk\d])(?![A-Za-z\d])", label)}


def _quantities_named(words: str) -> list[str]:
    """What the first such word may name: in "standard error of the mean", that is not the mean."""
    found = [
        ((match.start(), -len(match[0])), quantity)
        for quantity, spellings in QUANTITIES.items()
        for spelling in spellings.split("|")
        if (
            match := re.search(f"^{spelling}(?![A-Za-z])(?!_)" if len(spelling) == 1 else rf"(?i)\b{spelling}\b", words)
        )
    ]
    return [quantity for place, quantity in found if place == min(found)[0]]
