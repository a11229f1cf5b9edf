"""A synthetic class with planted copies, for measuring the search for similar work.

Honest students draw each function from the course's reference, its other right answers and its registered mistakes, so
that many of them hand in the very same code. Half of them also have habits of their own. They draw their explanations
from the model answer's sentences, loosely reworded. A copier takes all or half of another student's exercises, and
disguises them.
"""

import ast
import copy
import random
import re
from dataclasses import dataclass, field

from grader.authoring.variants import variants_of
from grader.course.cache import load_outlines

NAMES = [
    "a",
    "b",
    "c",
    "res",
    "out",
    "val",
    "tmp",
    "total",
    "acc",
    "x1",
    "x2",
    "thing",
    "result",
    "ans",
    "value",
    "foo",
    "part",
    "term",
    "z",
    "w",
    "u",
    "v",
    "data",
    "arr",
    "num",
    "top",
]
FILLERS = [
    "basically",
    "so",
    "then",
    "also",
    "really",
    "just",
    "here",
    "clearly",
    "thus",
    "indeed",
    "roughly",
    "simply",
    "now",
    "again",
    "overall",
]
REMARKS = ["# compute it", "# from the lecture", "# TODO tidy", "# this is the formula", "# check the shape"]


@dataclass
class Work:
    """One student's answers, by the name of the item or explanation."""

    code: dict = field(default_factory=dict)
    letters: dict = field(default_factory=dict)
    prose: dict = field(default_factory=dict)
    wrong: set = field(default_factory=set)


class Pool:
    """All that an honest student could hand in."""

    def __init__(self, course, ids):
        self.outlines = load_outlines(course, ids)
        self.right, self.mistaken, self.letters, self.sentences = {}, {}, {}, {}
        for outline in self.outlines:
            tree = ast.parse(course.reference(outline.id).read_text("utf-8"))
            functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
            variants = variants_of(course, outline.id)
            for item in outline.items:
                node = functions[item.name]
                if not item.parameters and re.search(r"^a\) ", ast.get_docstring(node), re.M):
                    self.letters[item.name] = node.body[-1].value.value
                    continue
                own = [one for one in variants if one.item == item.name]
                self.right[item.name] = [ast.unparse(node)] * 2 + [one.source for one in own if one.correct]
                self.mistaken[item.name] = [one.source for one in own if not one.correct]
            if outline.written:
                self.sentences[outline.written] = re.split(r"(?<=\.)\s+", tree.body[-1].value.value.strip())

    def honest(self, rng):
        work, slips, has_habits = Work(), rng.uniform(0.05, 0.45), rng.random() < 0.5
        for outline in self.outlines:
            if rng.random() < slips / 5:
                continue
            for name in (item.name for item in outline.items):
                if slipped := rng.random() < slips and self.mistaken.get(name, True):
                    work.wrong.add(name)
                if name in self.letters:
                    others = [letter for letter in "abcd" if letter != self.letters[name]]
                    work.letters[name] = rng.choices(others, [6, 3, 1])[0] if slipped else self.letters[name]
                else:
                    source = rng.choice(self.mistaken[name] if slipped else self.right[name])
                    work.code[name] = disguised(source, rng, restructure=0.3) if has_habits else source
            if outline.written and rng.random() > 0.1:
                sentences = self.sentences[outline.written]
                chosen = sorted(rng.sample(range(len(sentences)), rng.randint(1, min(4, len(sentences)))))
                work.prose[outline.written] = reworded(" ".join(sentences[i] for i in chosen), rng, 0.3)
        return work

    def copied(self, source, rng, share, restructure):
        work = self.honest(rng)
        for outline in rng.sample(self.outlines, max(1, round(share * len(self.outlines)))):
            for name in [item.name for item in outline.items] + [outline.written]:
                for answers in (work.code, work.letters, work.prose):
                    answers.pop(name, None)
                work.wrong = work.wrong - {name} | source.wrong & {name}
                if name in source.code:
                    work.code[name] = disguised(source.code[name], rng, restructure)
                elif name in source.letters:
                    work.letters[name] = source.letters[name]
                elif name in source.prose:
                    # Half of the copiers take care to write their own explanations.
                    own = reworded(" ".join(self.sentences[name][:2]), rng, 0.3)
                    work.prose[name] = reworded(source.prose[name], rng, 0.08) if restructure == 0 else own
        return work

    def files(self, work, rng):
        files = {}
        for outline in self.outlines:
            names = [item.name for item in outline.items]
            parts = [work.code[name] for name in names if name in work.code]
            parts += [f'def {name}():\n    return "{work.letters[name]}"' for name in names if name in work.letters]
            rng.shuffle(parts)
            if outline.written in work.prose:
                parts.append(f'{outline.written} = r"""\n{work.prose[outline.written]}\n"""')
            files[f"{outline.unit}/{outline.id}.py"] = "\n\n\n".join(["import numpy as np", *parts]).encode()
        return files


def copied_class(pool, students, seed):
    """Return each student's work, and each planted pair with how it was made. One student in twelve is a copier."""
    rng = random.Random(seed)
    ids = [f"s{number:04}" for number in range(students)]
    rng.shuffle(ids)
    copiers = students // 12
    works = {id: pool.honest(rng) for id in ids[copiers:]}
    planted = {}
    for number, (copier, source) in enumerate(zip(ids[:copiers], ids[copiers:], strict=False)):
        share, restructure = (1.0, 1.0, 0.5)[number % 3], (0, 0.3)[number % 2]
        works[copier] = pool.copied(works[source], rng, share, restructure)
        planted[frozenset((copier, source))] = (share, restructure)
    return dict(sorted(works.items())), planted


def disguised(source, rng, restructure):
    """Change the names, comments and layout, and each statement's structure with the chance `restructure`."""
    tree = ast.parse(source)
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        if ast.get_docstring(function) and len(function.body) > 1:
            del function.body[0]
        function.body = [new for statement in function.body for new in _restructured(statement, rng, restructure)]
        nodes = list(ast.walk(function))
        own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        renamed = {name: f"{rng.choice(NAMES)}_{number}" for number, name in enumerate(sorted(own))}
        for node in nodes:
            if isinstance(node, ast.Name):
                node.id = renamed.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg, node.annotation = renamed[node.arg], None
    lines = []
    for line in ast.unparse(ast.fix_missing_locations(tree)).split("\n"):
        lines += rng.choices([[line], [line, ""], [f"{line}  {rng.choice(REMARKS)}"]], [6, 1, 2])[0]
    text = "\n".join(lines)
    return text.replace("    ", "  ").replace(" * ", "*") if rng.random() < 0.5 else text


def _restructured(statement, rng, chance):
    if rng.random() >= chance:
        return [statement]
    move = rng.choice(["temporary", "swap", "dead", "print"])
    if move == "temporary" and isinstance(statement, ast.Return) and statement.value:
        held = ast.Assign([ast.Name("held", ast.Store())], statement.value)
        return [held, ast.Return(ast.Name("held", ast.Load()))]
    if move == "swap":
        statement = copy.deepcopy(statement)
        for node in ast.walk(statement):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mult):
                node.left, node.right = node.right, node.left
        return [statement]
    extra = f"unused = {rng.randrange(100)}" if move == "dead" else f"print('step {rng.randrange(9)}')"
    return [ast.parse(extra).body[0], statement]


def reworded(text, rng, chance):
    """Drop, replace or pad each word with this chance."""
    words = []
    for word in text.split():
        changes = [[], [rng.choice(FILLERS)], [word, rng.choice(FILLERS)]]
        words += rng.choice(changes) if rng.random() < chance else [word]
    return " ".join(words)
