"""What characters, TeX commands and English phrases mean in plain notation. These are tables, and have no order."""

from flashcards.marking.tree import GREEK

# Marks that put an accent on what follows them, as TeX's commands do.
HAT, BAR = "ˆ", "ˉ"


def _table(meanings: dict[str, str], separator: str = " ") -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split(separator)}


CHARACTERS = GREEK | _table(
    {
        "Gamma": "Γ",
        "B": "Β",
        " sum ": "Σ ∑",
        " prod ": "Π ∏",
        " int ": "∫",
        " inf ": "∞",
        " sqrt ": "√",
        " in ": "∈",
        " to ": "→",
        " for all ": "∀",
        "||": "‖ ∥",
        "|": "∣",
        ">=": "≥",
        "<=": "≤",
        "~": "∼",
        "=": "← <- := == ≈ ≃ ≐",
        "/": "÷ ⁄ ∕",
        "-": "− – — ‐",
        "*": "× · ⋅ ∙ ∗ •",
        "^": "**",
        "@": "%*%",
        "...": "⋯ ···",
        "'": "′ ’",
        "inf": "'inf'",
        "(": "[ {",
        ")": "] }",
        "": '$ ` " \u0307',
    }
)

# Any other command stands for its own name, as \exp and \rho do.
COMMANDS = _table(
    {
        "": r"left right left. right. big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle limits "
        "nolimits displaystyle textstyle ! rm bf mathrm mathcal mathbf mathit mathbb mathsf bm boldsymbol dot top",
        " ": ", ; : quad qquad",
        "*": "cdot times ast",
        "...": "dots ldots cdots dotsc dotsb dotsm",
        "||": "Vert lVert rVert |",
        "|": "vert lvert rvert mid",
        "=": "leftarrow gets approx simeq doteq",
        ">=": "ge geq",
        "<=": "le leq",
        "~": "sim",
        "/": "div",
        "(": "{",
        ")": "}",
        "function(": "(",  # R's shorthand: TeX's delimiter has gone by now
        "l": "ell",
        HAT: "hat widehat",
        BAR: "bar overline",
        " frac ": "frac dfrac tfrac cfrac",
        " ncr ": "binom dbinom tbinom",
        " sum ": "sum Sigma",
        " prod ": "prod Pi",
        " inf ": "infty",
        " for all ": "forall",
        **{f" {name} ": name for name in ("int", "propto", "choose", "over", "in", "to", "sqrt")},
        **{name: f"var{name}" for name in ("rho", "theta", "epsilon", "phi")},
    }
) | {" ": " "}

PHRASES = _table(
    {
        "∝": "proportional, proportional to, is proportional to, are proportional to, is proportional, propto, "
        "prop to, prop. to, prop",
        "^": "to the, to the power, to the power of, raised to, raised to the, raised to the power, "
        "raised to the power of",
        "from 0 to": "from 0 to the, from zero to the",
        "to": "up to the",
        "=": "equal to, is equal to, equals, i.e., that is",
        "*": "times, multiplied by",
        "/": "divided by",
        "+": "plus",
        "-": "minus, negative",
        "negative-binomial": "negative binomial",
        "^2": "squared",
        "^3": "cubed",
        "(1/2)": "half, a half, one half, one-half, half times, one half times",
        "halfwidth": "half-width, half width",
        "2*": "twice",
        "0": "zero",
        "1": "one",
        "2": "two",
        "inf": "infinity, infty, inf, oo",
        "log": "natural log, natural logarithm, logarithm",
        "abs": "absolute value",
        "sqrt": "square root, root",
        "int": "integral, integrate, integrate.quad, quad, int",
        "prod": "product, prod",
        "sum": "summation, sum",
        "B": "beta function",
        "Gamma": "gamma function",
        "exp": "exponential of",
        "se": "standard error, s.e.",
        "sd": "standard deviation, std dev, st dev",
        "mean": "centred at, centred on, centered at, centered on",
        "": "the, at random, approximately, approx, approx., roughly, about, nearly, asymptotically, exactly, "
        "vectorize",
    },
    separator=", ",
)
