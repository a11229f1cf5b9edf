"""A synthetic class with planted copies, for planted_pairs.py.

Each honest student picks one of the course's right or wrong ways to answer, and writes it with habits of their own.
It was written without sight of the search.
"""

import ast
import random
import re
import textwrap
from copy import deepcopy
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
ASSIGNMENTS = {
    "short": [f"card_{n}" for n in range(11, 21)],
    "long": ["exam_1a", "exam_2a", "exam_2b", "exam_2c", "exam_2d"],
}
PLANTED = {
    "short": ["whole"] * 10 + ["edited"] * 6 + ["half"] * 4,
    "long": ["whole"] * 6 + ["edited"] * 4 + ["half"] * 3 + ["code"] * 2 + ["prose"] * 3 + ["choices"] * 2,
}
NAMES = [
    "val", "tmp", "res", "out", "ans", "result", "part", "term", "num", "prob", "q", "r", "u", "v", "z", "aa",
    "x1", "x2", "first", "second", "piece", "value", "foo", "my_var",
]  # fmt: skip
COMMENTS = ["from the notes", "compute it", "see lecture 5", "TODO tidy", "this works", "formula", "checked by hand"]
HABITS = ["numpy", "call_sum", "power", "dot", "temporary", "inline", "result", "float", "guard", "commute", "array"]

# Each explanation is a list of points, and each point has several wordings, with choices in braces.
PROSE = {
    "WRITTEN_1A": [
        ["{True|This is true|I think it is true|The statement is correct|Yes}."],
        [
            "{MCMC|Markov chain} {draws|samples} are {usually|often|typically} "
            "{correlated|autocorrelated|dependent}, so "
            "each {one|draw} {gives|carries|adds} less {new information|information}.",
            "{A chain|The sampler} {moves in small steps|depends on its last state|can get stuck}, "
            "{which means|and so} "
            "{neighbouring|consecutive|successive} values {look alike|are similar|repeat each other}.",
        ],
        [
            "{With|For} IID {draws|sampling} the {standard error|MCSE|error} is {sigma over root "
            "M|$\\sigma/\\sqrt M$}, "
            "{but|while|whereas} {for AR(1)|with correlation} it is {larger|inflated|bigger}.",
            "{When I tried|Using|Running} {my function|the code} {with|at} rho = {0.5|0.8|0.9|0.95} the {error|SE} "
            "{went up|grew|increased} {a lot|several times|noticeably}.",
        ],
        [
            "{So|In practice|Therefore} {we should|one should|it is best to} {use|prefer|choose} IID {sampling|draws} "
            "{when possible|if we can|where available}.",
            "{For inference|This implies that|It means} {we need|you want} {a longer run|more iterations|the effective "
            "sample size} {to get|for} {the same|equal|good} {accuracy|precision}.",
        ],
    ],
    "WRITTEN_2A": [
        [
            "{Let|Take|Set} {n1 = x|$n_1 = x$|the first count be x} and {n2 = n - x|$n_2 = n-x$|the "
            "second be the rest}.",
            "{There are|We have} {only|just} two {types|categories|outcomes}, {success and failure|yes and no}, "
            "{so|and} the counts {add up to|sum to|total} n.",
        ],
        [
            "{Since|Because|As} the {shares|probabilities|thetas} {sum|add} to {1|one}, {theta2|the second} is "
            "{1 - theta|one minus the first}.",
            "The {chance|probability} of {failure|the other type} {must be|is then|is just} {1 - theta|what is left}.",
        ],
        [
            "{The coefficient|The factorial part|The fraction in front} {becomes|is|reduces to} {n "
            "choose x|the binomial "
            "coefficient}, {giving|which gives|so we get} the {Binomial PMF|usual formula|Binomial}.",
            "{Plugging|Substituting|Putting} {these|this|them} {in|into the formula} "
            "{yields|gives|we obtain} {exactly|} "
            "the {same expression|Binomial probability} {as in class|as required|term by term}.",
        ],
    ],
    "WRITTEN_2B": [
        [
            "The {likelihood|likelihood function} is the {PMF|sampling distribution|joint "
            "probability} {seen|viewed|read} "
            "as a function of {theta|the parameters}.",
            "{We can|I} {drop|ignore|leave out} the {factorials|coefficient|constant} {because|since|as} {it has no "
            "theta in it|theta does not appear there}.",
        ],
        [
            "{Without|If we ignore|If you forget} the constraint {the likelihood|it} {keeps growing|has no maximum|is "
            "unbounded} {in every direction|as theta increases|}.",
            "{All|The} {partial derivatives|derivatives|gradients} {are|stay} {positive|above zero}, so {we need|one "
            "must use} the {constraint|fact that they sum to one}.",
        ],
        [
            "{Setting|Putting} the {score|derivative} {to|equal to} {zero|0} and "
            "{solving|rearranging} {gives|leads to} "
            "{nj / n|the sample proportions|$n_j/n$}.",
            "{After|By} {substituting|eliminating|replacing} {theta3|the last share} I {got|found|get} two {linear "
            "equations|equations} {whose solution is|solved by} the {observed shares|relative frequencies}.",
        ],
        ["{With|Using} {Lagrange|a multiplier} {we find|it turns out|I get} lambda = n {as well|too|for any p}."],
    ],
    "WRITTEN_2C": [
        [
            "Each {count|category} {on its own|alone|marginally} is {Binomial|a binomial}, "
            "{so|hence|which explains why} "
            "the {diagonal|variance} {has the usual form|looks familiar|is p(1-p)/n}.",
            "{If we|When you} {lump|merge|group} the other {types|candidates} {together|into one} {we get|there is} "
            "{a yes or no question|a coin flip} with {that|the same} variance.",
        ],
        [
            "The {covariances|off-diagonal entries} are negative {because|since|as} {n is fixed|the total is fixed|the "
            "shares sum to one}.",
            "{More|Extra} {votes|people} for {one candidate|Bush} {means|leaves|implies} {fewer|less} for {the "
            "others|Dukakis|everyone else}.",
        ],
        [
            "The {95% interval|interval|CI} {for gamma|for the margin} {excludes|is above|does not contain} {0|zero}, "
            "so Bush {was|is} {clearly|significantly|} ahead.",
            "{I got|The estimate is|We find} {about 0.1|0.0995|ten points} with {SE|a standard "
            "error of} {0.025|0.0249}, "
            "{so|and therefore} {the lead is real|he was leading|it is not just noise}.",
        ],
    ],
    "WRITTEN_2D": [
        [
            "{The posterior|By Bayes it} is proportional to {prior times likelihood|the product of the two}, {and|so} "
            "the {exponents|powers} {add|are added|combine}.",
            "{To update|For the posterior} {we|you} {just|simply|} add the {counts|data|observed counts} to {alpha|the "
            "prior parameters|each alpha}.",
        ],
        [
            "{Alpha|The prior|Each alpha} {acts|works|behaves} like {pseudo-counts|an earlier "
            "sample|fake data} {of that "
            "size|seen before the poll|}.",
            "The {sum of the alphas|total of alpha} is the {prior sample size|weight of the "
            "prior|number of people it is "
            "worth}.",
        ],
        [
            "{So|Thus|Hence} {small|tiny|near zero} {alphas|values} {let|make} the data "
            "{dominate|speak|decide the result}.",
            "{If|When} {they are|alpha is} close to {0|zero} the {posterior mean|answer} is "
            "{almost|nearly|basically} the "
            "{MLE|sample proportion}.",
        ],
    ],
}
REWORDINGS = {
    "so": "thus", "because": "since", "since": "as", "we": "one can", "the": "this", "gives": "produces",
    "is": "will be", "just": "merely", "and": "and also", "are": "will be", "add": "sum", "get": "obtain",
    "small": "little", "each": "every",
}  # fmt: skip


def functions_in(path):
    return [node for node in ast.parse(path.read_text()).body if isinstance(node, ast.FunctionDef)]


@cache
def ways_to_answer(exercise):
    """Return each function's right ways and wrong ways, or for a choice its right letter and its other letters."""
    folder = "cards" if exercise.startswith("card") else "exam"
    ways = {}
    for function in functions_in(ROOT / "solutions" / folder / f"{exercise}.py"):
        letters = re.findall(r"^([a-f])\) ", ast.get_docstring(function) or "", re.M)
        if letters and not function.args.args:
            right = function.body[-1].value.value
            ways[function.name] = [right], [letter for letter in letters if letter != right]
        else:
            ways[function.name] = [function], []
    helpers = []
    for variant in functions_in(ROOT / "solutions" / "variants" / f"{exercise}.py"):
        marks = [mark for mark in variant.decorator_list if ast.unparse(mark).startswith(("correct", "mistake"))]
        if not marks:
            helpers.append(variant.name)
            continue
        right, wrong = ways[marks[0].args[0].value]
        if isinstance(right[0], str) or any(getattr(node, "id", None) in helpers for node in ast.walk(variant)):
            continue
        variant.name, variant.decorator_list = marks[0].args[0].value, []
        (right if marks[0].func.id == "correct" else wrong).append(variant)
    return ways


def common_first(options, rng):
    return rng.choices(options, [1 / rank for rank in range(1, len(options) + 1)])[0]


def parsed(template, *nodes):
    return ast.parse(template.format(*(f"({ast.unparse(node)})" for node in nodes)), mode="eval").body


class Respelling(ast.NodeTransformer):
    """Spells operations as one student tends to."""

    def __init__(self, has):
        self.has = has

    def visit_Call(self, node):
        self.generic_visit(node)
        name = ast.unparse(node.func)
        if name in ("math.exp", "math.log", "math.sqrt") and self.has("numpy"):
            node.func.value.id = "np"
        elif name.endswith(".sum") and name != "np.sum" and not node.args + node.keywords and self.has("call_sum"):
            return parsed("np.sum({})", node.func.value)
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow) and self.has("power"):
            return parsed("pow({}, {})", node.left, node.right)
        if isinstance(node.op, ast.MatMult) and self.has("dot"):
            return parsed("np.dot({}, {})", node.left, node.right)
        if isinstance(node.op, ast.Mult) and self.has("commute"):
            node.left, node.right = node.right, node.left
        return node


def replace(tree, is_old, new):
    class Replacing(ast.NodeTransformer):
        def visit(self, node):
            return new if is_old(node) else self.generic_visit(node)

    return Replacing().visit(tree)


def name_a_part(function, rng):
    last = function.body[-1]
    scoped = (ast.comprehension, ast.Lambda, ast.IfExp)
    if not isinstance(last, ast.Return) or any(isinstance(node, scoped) for node in ast.walk(last)):
        return
    parts = [node for node in ast.walk(last.value) if isinstance(node, ast.BinOp | ast.Call) and node is not last.value]
    if parts:
        part, name = rng.choice(parts), f"part{rng.randrange(10**6)}"
        replace(last, lambda node: node is part, ast.Name(name))
        function.body.insert(-1, ast.parse(f"{name} = {ast.unparse(part)}").body[0])


def inline_last_name(function):
    match function.body:
        case [*_, ast.Assign([ast.Name(name)], value), ast.Return() as last] if "rng" not in ast.unparse(value):
            replace(last, lambda node: getattr(node, "id", None) == name, value)
            del function.body[-2]


def in_own_style(function, habits, rng):
    def has(habit):
        return rng.random() < habits[habit]

    function = deepcopy(function)
    if ast.get_docstring(function):
        del function.body[0]
    function = Respelling(has).visit(function)
    if has("inline"):
        inline_last_name(function)
    for _ in range(3):
        if has("temporary"):
            name_a_part(function, rng)
    last = function.body[-1]
    if isinstance(last, ast.Return):
        if function.returns and ast.unparse(function.returns) == "float" and has("float"):
            last.value = parsed("float({})", last.value)
        if has("result"):
            function.body[-1:] = ast.parse(f"answer = {ast.unparse(last.value)}\nreturn answer").body
    for name in (argument.arg for argument in function.args.args):
        if name in ("counts", "alpha", "theta_free") and has("array"):
            function.body[:0] = ast.parse(f"{name} = np.{habits['maker']}({name})").body
        if name in ("rho", "level", "size") and function.name != "ar1_standard_error" and has("guard"):
            function.body[:0] = ast.parse(habits["check"].format(name)).body
    return ast.parse(ast.unparse(function)).body[0]


def explanation(points, rng):
    sentences = [rng.choice(wordings) for wordings in points if rng.random() < 0.9]
    return " ".join(re.sub(r"\{(.*?)\}", lambda m: common_first(m[1].split("|"), rng), " ".join(sentences)).split())


def honest_work(exercises, rng):
    """Return {exercise: {name: a function, a letter or an explanation}}."""
    ability = rng.betavariate(6, 1.6)
    habits = {habit: rng.choice([0, 0, 0.15, 0.85]) for habit in HABITS}
    habits["numpy"] = rng.choice([0, 1, 1])
    habits["maker"] = rng.choice(["asarray", "array"])
    habits["check"] = rng.choice(["assert {} > 0", "if {} <= 0:\n raise ValueError('must be positive')"])
    work = {}
    for exercise in exercises:
        answers = work[exercise] = {}
        for name, (right, wrong) in ways_to_answer(exercise).items():
            way = common_first(right if rng.random() < ability or not wrong else wrong, rng)
            if rng.random() > 0.03:
                answers[name] = way if isinstance(way, str) else in_own_style(way, habits, rng)
        written = "WRITTEN_" + exercise[-2:].upper()
        if exercise.startswith("exam"):
            answers[written] = explanation(PROSE[written], rng) if rng.random() < 0.9 else ""
    return work


def reworded(text, rng):
    words = [REWORDINGS.get(word, word) if rng.random() < 0.5 else word for word in text.split()]
    sentences = re.split(r"(?<=\.) ", " ".join(words))
    if rng.random() < 0.3:
        rng.shuffle(sentences)
    return " ".join([rng.choice(["", "", "Basically,", "In my view:"]), *sentences]).strip() if text else ""


def plant(kind, source, copier, rng):
    """Put some of the source's answers in place of the copier's own."""
    exercises = rng.sample(list(source), (len(source) + 1) // 2) if kind == "half" else list(source)
    if kind == "choices":
        choices = [
            (exercise, name, wrong)
            for exercise in source
            for name, (right, wrong) in ways_to_answer(exercise).items()
            if isinstance(right[0], str) and len(wrong) > 1
        ]
        for exercise, name, wrong in rng.sample(choices, 6):
            source[exercise][name] = wrong[-1]
    for exercise in exercises:
        for name, answer in source[exercise].items():
            if name.startswith("WRITTEN"):
                if kind not in ("code", "choices"):
                    copier[exercise][name] = reworded(answer, rng)
            elif isinstance(answer, str):
                if kind not in ("code", "prose"):
                    copier[exercise][name] = answer
            elif kind not in ("prose", "choices") and not (kind == "edited" and rng.random() < 0.15):
                copier[exercise][name] = deepcopy(answer)
                if kind == "edited" and rng.random() < 0.4:
                    name_a_part(copier[exercise][name], rng)


def typed(answers, rng):
    """Return a file of the answers, with names, comments, order and layout of its own."""
    blocks = []
    for name, answer in answers.items():
        if name.startswith("WRITTEN"):
            blocks.append(f'{name} = r"""\n{textwrap.fill(answer, rng.choice([70, 90, 500]))}\n"""')
        elif isinstance(answer, str):
            blocks.append(f"def {name}():\n    return {answer!r}")
        else:
            function = ast.parse(ast.unparse(answer))
            names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
            arguments = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
            local = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - arguments)
            renamed = dict(zip(local, rng.sample(NAMES, len(local)), strict=True))
            for node in names:
                node.id = renamed.get(node.id, node.id)
            lines = ast.unparse(function).splitlines()
            endings = rng.choices(["", "\n", f"  # {rng.choice(COMMENTS)}"], [6, 1, 2], k=len(lines))
            code = "\n".join(map(str.__add__, lines, endings))
            blocks.append(code.replace(" * ", "*").replace("    ", "  ") if rng.random() < 0.3 else code)
    if rng.random() < 0.3:
        rng.shuffle(blocks)
    body = "\n\n\n".join(blocks)
    imports = [f"import {module}" for module in ("math", "random", "statistics") if f"{module}." in body]
    imports += [f"from scipy import {module}" for module in ("integrate", "special", "stats") if f"{module}." in body]
    imports += [
        f"from scipy.special import {name}"
        for name in ("beta", "gammaln", "ndtri")
        if re.search(rf"(?<!\.){name}\(", body)
    ]
    imports += ["from scipy.integrate import quad"] if "quad(" in body else []
    return "\n".join(["import numpy as np", "from numpy.random import Generator", *imports, "", "", body, ""])


def write_class(folder, assignment, students, seed):
    """Write a folder for each student, and return the kind of each planted pair."""
    rng = random.Random(seed)
    works = {f"s{number:04}": honest_work(ASSIGNMENTS[assignment], rng) for number in range(students)}
    chosen = iter(rng.sample(list(works), students))
    planted = {}
    for kind, source, copier in zip(PLANTED[assignment], chosen, chosen, strict=False):
        plant(kind, works[source], works[copier], rng)
        planted[frozenset((source, copier))] = kind
    for student, work in works.items():
        (folder / student).mkdir(parents=True)
        for exercise, answers in work.items():
            (folder / student / f"{exercise}.py").write_text(typed(answers, rng))
    return planted
