"""Rewrites Unicode maths, LaTeX, numpy, R and English into one plain notation.

In it every bracket is round, Greek letters are spelt out, and a big operator carries its limits: sum{j:1:c}.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from flashcards.marking.verdict import Unreadable

GREEK = {"α": "alpha", "δ": "delta", "ε": "epsilon", "θ": "theta", "λ": "lambda", "μ": "mu", "ν": "nu", "π": "pi"}
GREEK |= {"ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "ω": "omega"}
_CHARACTERS = str.maketrans(
    GREEK
    | {"Γ": "Gamma", "γ": "gamma", "β": "beta", "Β": "B", "Σ": " sum ", "∑": " sum ", "Π": " prod ", "∏": " prod "}
    | {"∫": " int ", "∞": " inf ", "√": " sqrt ", "‖": "||", "∥": "||", "∣": "|", "≥": ">=", "≤": "<=", "∈": " in "}
    | {"∼": "~", "←": "=", "→": " to ", "÷": "/", "⁄": "/", "∕": "/", "\u0302": "", "$": "", "`": "", '"': ""}
    | dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("×·⋅∙∗•", "*")
    | dict.fromkeys("′’", "'")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᶿ"
_LATEX = (
    (r"\\(?:left|right|[bB]igg?[lr]?|limits|displaystyle)(?![A-Za-z])\.?|\\!|^\s*\\[(\[]|\\[)\]]\s*$", ""),
    (r"\\(?:[,;: ]|q?quad)", " "),
    (r"\\(?:wide)?hat\s*\{([^{}]*)\}|\\(?:wide)?hat\s*", r"\1"),
    (r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm)\s*\{([^{}]*)\}", r"\1"),
    (r"\\(?:math(?:rm|cal|bf|it|bb|sf)|rm|bf)(?![A-Za-z])\s*", ""),
    (r"\\(?:cdot|times|ast)(?![A-Za-z])", "*"),
    (r"\\[lc]?dots[a-z]?", "..."),
    (r"\\[lr]?Vert|\\\|", "||"),
    (r"\\(?:[lr]?vert|mid)", "|"),
    (r"\\(?:leftarrow|gets)", "="),
    (r"\\geq?(?![A-Za-z])", ">="),
    (r"\\leq?(?![A-Za-z])", "<="),
    (r"\\var(?=rho|theta|epsilon|phi)", ""),
    (r"\\sim", "~"),
    (r"\\(sum|prod|int|infty|propto|choose|over|in)(?![A-Za-z])", r" \1 "),
    (r"\\Sigma", " sum "),
    (r"\\Pi", " prod "),
    (r"\\(?=[A-Za-z{}])", ""),
)
_ARGUMENT = r"((?:[^(),]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))+)"  # with brackets up to three deep
_CODE = (
    (r"\s#.*|^(?:lambda [\w, ]+:|function ?\([\w, ]+\))|\bVectorize(?=\()", ""),
    (r"\bfloat\('?inf'?\)", "inf"),
    (r"\b(?:int|float)\(((?:rng|np\.random|stats)\..*)\)\s*$", r"\1"),
    (r"(?:np\.random\.)?default_rng\(\d*\)\.", ""),
    (r"\b(?:(?:np|numpy|math|scipy|sp|sc|ss|st|sympy|special|stats|random|rng|linalg|integrate)\.(?=[A-Za-z]))+", ""),
    (r"\.rvs\(\s*\)|\.(?:rvs|pmf|pdf)(?=\()|,\s*(?:size\s*=\s*1|random_state\s*=\s*\w+|exact\s*=\s*\w+)", ""),
    (r"(?<=\))\(0\)|\bord\s*=", ""),
    (r"\*\*", "^"),
    (r"(?<=[a-z)])\.(?=[A-Z(]|exp|log)", "*"),
    (r"<-|:=|==", "="),
    (r"\blambda\s+(\w+)\s*:|(?<=\()\s*(?:function\s*|\\)\((\w+)\)", r"\1\2,"),
    (rf"\bExp\({_ARGUMENT}[;|]", r"exponential(\1,"),
    (r"\b(?:lower|upper|base)\s*=", ""),
    (rf"\b(dgeom|geom|dexp)\({_ARGUMENT},\s*(?:p|prob|rate)\s*=", r"\1(\2,"),
    (rf"\bexpon\({_ARGUMENT},\s*scale\s*={_ARGUMENT}\)", r"exponential(\1, 1/(\2))"),
    (r"\bdbeta\(", "beta("),
    # R's geometric counts the failures, so it starts at 0.
    (r"\bdgeom\((\w+)\s*-\s*1\s*,", r"geometric(\1,"),
    (rf"\bdgeom\({_ARGUMENT},", r"geometric(\1+1,"),
    (r"\brgeom\(\s*(?:n\s*=\s*)?1\s*,", "rgeom("),
    (rf"\b1L?\s*\+\s*rgeom\({_ARGUMENT}\)|\brgeom\({_ARGUMENT}\)\s*\+\s*1L?\b", r"geometric(\1\2)"),
    (rf"\brgeom\({_ARGUMENT}\)\s*$", r"geometric(\1) starting at 0"),
    (r"\bfor\s+(\w)\s+in\s+range\(\s*(\d)\s*,([^()]+)\)", r", \1, \2, \3-1"),
    (r"\bfor\s+(\w)\s+in\s+range\(([^(),]+|len\(\w+\))\)", r", \1, 0, \2-1"),
    (r"\blen\(\w+\)", "c"),
    (r"(?<=[a-z])_?hat(?![a-z])", ""),
    (r"(?i)(?:\+ ?|(-) ?)?(?<![a-z])(?:infinity|infty|inf|oo)\b", r"\1inf"),
    (r"(?i)\b(beta|gamma) function(?=\s*\(\w)", r"\1"),
    (r"(?i)\bbeta function (?:of|at) ([^,;]+?)(?: and |,)([^,;]+)", r"B(\1, \2)"),
    (r"(?i)[,;]?\s*\(?\b(?:since|because|up to (?:a |an? \w+ )?(?:constant|factor|normali))(?!.*\b(?:not|or)\b).*", ""),
    (r"(?i)\bproduct of (?=[^,;]+ and )([^,;]+?) and ", r"\1 * "),
    (r"(?i)\b(?:integral|integrate|quad|int)(?![a-z])", "int"),
    (r"\bint ?(?:over |_(\())(\w) ?>=? ?0(?![\d.])(?(1)\))", r"int \2 from 0 to inf "),
    (r"(?i)\b(?:product|prod)(?![a-z])", "prod"),
    (r"(?i)\b(?:summation|sum)(?![a-z])", "sum"),
    (r"\blog_\(?e\)?(?![a-z])", "log"),
    (r"\blog_(?:\((\d+)\)|(\d+))", r"log\1\2"),
)
_WORDS = (
    (r"(?:is |are )?(?:proportional(?: to)?|propto|prop\.? to|prop)", "∝"),
    (r"(?<!from 0 )(?<!from zero )(?:raised )?to the(?: power(?: of)?)?", "^"),
    (r"(?:is )?equal to|equals|i\.e\.,?|that is,?", "="),
    (r"natural log(?:arithm)?|logarithm", "log"),
    (r"absolute value", "abs"),
    (r"times|multiplied by", "*"),
    (r"divided by", "/"),
    (r"plus", "+"),
    (r"minus|negative(?! binomial)", "-"),
    (r"squared", "^2"),
    (r"(?:one[- ]|a )?half(?: times)?", "(1/2)"),
    (r"twice", "2*"),
    (r"one", "1"),
    (r"zero", "0"),
    (r"the|at random", ""),
)

_BOUND = r"(?:-?\d+(?:\.\d+)?|-?[A-Za-z]+(?:[-+]\d+)?)"
_FROM = rf"(?:(?P<name>[A-Za-z]+)\s*(?:=|\sfrom\s|\sin\s)\s*)?(?P<low>{_BOUND})"
_TO = rf"\s*(?:\sto\s|,?\s*\.{{2,}}\s*,?|:|->)\s*(?P<high>{_BOUND})"
_LIMITS = [
    re.compile(rf"\b(?P<operator>sum|prod|int)\s*(?:{form})")
    for form in (
        rf"(?:_|(?=0))\s*(?P<a>\()?\s*{_FROM}\s*(?(a)\))\s*\^\s*(?P<b>\()?\s*(?P<high>{_BOUND})(?(b)\s*\))",
        rf"_?\s*\(\s*(?:from\s+)?{_FROM}{_TO}\s*\)",
        rf"_?\s*\(\s*(?P<low>\d+)\s*,\s*(?P<high>{_BOUND})\s*\)",
        r"(?P<low>0) ?(?P<high>inf|1)\b",  # as it comes when copied from a PDF
        rf"(?:_|over\s|from\s|for\s)?\s*{_FROM}{_TO}",
        r"(?:_\s*(?P<a>\()?|over\s+(?:all\s+)?|(?=[ij]\s))(?P<name>[A-Za-z]+)(?(a)\))(?![A-Za-z])",
    )
]
_LATE_LIMITS = re.compile(
    rf"\bint\b(?!{{)(?P<body>.+?)(?:,\s*|\s)(?:(?:for|over|from)\s+)?(?!d[a-z]\b){_FROM}{_TO}(?=\s*(?:$|,))"
)
_ZIP = re.compile(r"\bfor\s+(\w+)\s*,\s*(\w+)\s+in\s+zip\(\s*(\w+)\s*,\s*(\w+)\s*\)")


def plain(text: str, spellings: Mapping[str, Sequence[str]]) -> str:
    """The text in plain notation, with each of a card's spellings replaced by the name that it stands for."""
    text = _rewrite(_two_arguments(_flatten_scripts(" ".join(text.split()))), _LATEX).translate(_CHARACTERS)
    text = _rewrite(" ".join(text.split()), _CODE)
    if pairs := _ZIP.search(text):
        names = {pairs[1]: pairs[3], pairs[2]: pairs[4]}
        text = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text.replace(pairs[0], ""))
    for limits in _LIMITS:
        text = limits.sub(lambda found: f"{found['operator']}{_span(found)} ", text)
    text = _LATE_LIMITS.sub(lambda found: f"int{_span(found)} {found['body']}", text)
    for words, sign in _WORDS:
        text = re.sub(rf"(?i)(?<![\w'])(?:{words})(?![\w'])", sign, text)
    for name, patterns in spellings.items():
        for pattern in patterns:
            text = _respell(text, pattern, name)
    return " ".join(re.sub(r"\bof\b|(?<!\.)\.\s*$", " ", text).split())


def split(text: str, separator: str) -> list[str]:
    """Split at the matches of a pattern that lie outside all brackets."""
    depths = list(_depths(text))
    cuts = [found.span() for found in re.finditer(separator, text, re.IGNORECASE) if depths[found.start()] == 0]
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def closing(text: str, start: int) -> int:
    """The position just past the bracket that closes the one at `start`."""
    for offset, depth in enumerate(_depths(text[start:] + " ")):
        if offset and depth == 0:
            return start + offset
    raise Unreadable("A bracket is still open.")


def _depths(text: str) -> Iterator[int]:
    depth = 0
    for character in text:
        yield depth
        depth += (character in "({") - (character in ")}")


def _rewrite(text: str, rules: Sequence[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _span(found: re.Match[str]) -> str:
    return "{" + ":".join(found.groupdict().get(part) or "" for part in ("name", "low", "high")) + "}"


def _flatten_scripts(text: str) -> str:
    """Turn raised and lowered characters into ^(…) and _(…), before NFKC puts them on the line.

    Unicode has no raised ρ, so people write e⁻ρʷ or e⁻ᵖʷ for exp(−ρw).
    """
    text = re.sub(f"(?:⁻ρ(?=[{_RAISED}])|[{_RAISED}])+", lambda run: f"^({run[0].replace('ᵖ', 'ρ')})", text)
    text = re.sub("[₀-₎ₐ-ₜᵢⱼ]+", r"_(\g<0>)", text)
    return unicodedata.normalize("NFKD", re.sub("[¼-¾⅓]", r"(\g<0>)", text))


def _two_arguments(text: str) -> str:
    r"""Rewrite \frac{a}{b} and \binom{a}{b}, whose braces are optional round one character."""
    while command := re.search(r"\\[dt]?(frac|binom)", text):
        rest, arguments = text[command.end() :], []
        for _ in range(2):
            rest = rest.lstrip()
            single = re.match(r"\\[A-Za-z]+|.?", rest)
            end = closing(rest, 0) if rest.startswith("{") else single.end() if single else 0
            arguments.append(rest[:end])
            rest = rest[end:]
        template = "(({})/({}))" if command[1] == "frac" else " comb({}, {})"
        text = text[: command.start()] + template.format(*arguments) + rest
    return text


def _respell(text: str, pattern: str, name: str) -> str:
    """Replace one spelling. In it, <a b> is a or b, <a b>? may be absent, and k@i is k marked with i in any style."""
    stem, _, mark = pattern.partition("@")
    tail = mark[len(mark.rstrip(")")) :]
    regex = _loosely(stem)
    if mark:
        label = _loosely(mark.removesuffix(tail))
        styles = rf"[_^]?\(\s*{label}\s*\)|[_^]\(\(\s*{label}\s*\)\)|[_^]?{label}(?![-+]1|[a-z0-9])"
        regex += rf"(?P<index>_?j|_\(j\)|_i|_\(i\))??(?:{styles}){_loosely(tail)}"

    def replacement(found: re.Match[str]) -> str:
        index = (found.groupdict().get("index") or "").strip("_()")
        gap = " " if re.match(r"[A-Za-z]{2}|[^ij_\W]", found.string[found.end() :]) else ""
        return name + (f"_{index}" if index else "") + gap

    return re.sub(rf"(?i)(?<![A-Za-z]){regex}(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))", replacement, text)


def _loosely(pattern: str) -> str:
    pieces = []
    for choices, optional, literal in re.findall(r"<([^<>]*)>(\??)|(\w+|\S)", pattern):
        pieces.append(re.escape(literal) or f"(?:{'|'.join(map(re.escape, choices.split()))}){optional}")
    return r"\s*".join(pieces)
