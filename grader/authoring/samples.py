"""Synthetic submissions, put together from a course's references, variants and stubs."""

import ast
import random
import re
from collections.abc import Iterator, Sequence

from grader.authoring.slicing import SourceFile
from grader.authoring.variants import standalone, variants_of
from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.submission.written import read_explanation

OPENINGS = ("", "", "In short: ", "From the lecture: ", "My reasoning: ", "**Answer.** ")
EVASIONS = ("", "", "This follows from the formula above.")
TEX = {
    "θⱼ": r"$\theta_j$",
    "αⱼ": r"$\alpha_j$",
    "nⱼ": "$n_j$",
    "θₚ": r"$\theta_p$",
    "√M": r"$\sqrt{M}$",
    "Σ": r"$\sum$",
}


def sample_class(
    course: Course, ids: Sequence[str], students: int, seed: int, with_copy: bool = False
) -> Iterator[tuple[str, dict[str, bytes]]]:
    """Each student's name and files. The first is always right; the rest slip more or less often.

    With `with_copy`, the last student of three or more hands in the work of the one before, disguised.
    """
    outlines = load_outlines(course, ids)
    references = {id: SourceFile(course.reference(id).read_text("utf-8-sig")) for id in ids}
    variants = {id: [variant for variant in variants_of(course, id) if not variant.slow] for id in ids}
    right = {item.name: standalone(references[one.id], item.name, item.name) for one in outlines for item in one.items}
    models = {
        one.id: read_explanation(one.written, [(one.id, references[one.id].text, b"")]).text
        for one in outlines
        if one.written
    }
    files: dict[str, bytes] = {}
    for number in range(1, students + 1):
        name = f"student_{number:0{max(2, len(str(students)))}}"
        if with_copy and number == students > 2:
            yield name, {path: _disguised(code) for path, code in files.items()}
            return
        rng = random.Random(f"{seed} {number}")
        slips = 0 if number == 1 else rng.uniform(0.05, 0.45)
        files = {}
        for outline in outlines:
            path = f"{outline.unit}/{outline.id}.py"
            if rng.random() < slips / 5:
                files[path] = course.stub(outline.id).read_bytes()
                continue
            answers = []
            for item in outline.items:
                correct = rng.random() >= slips
                pool = [one.source for one in variants[outline.id] if one.item == item.name and one.correct == correct]
                answers.append(rng.choice([*pool, right[item.name]] if correct or not pool else pool))
            if outline.written:
                text = _explanation(models[outline.id], random.Random(f"{seed} {name} {outline.id}"), slips)
                answers.append(f'{outline.written} = r"""\n{text}\n"""\n')
            files[path] = "\n".join(answers).encode()
        yield name, files


def _explanation(model: str, rng: random.Random, slips: float) -> str:
    """Return some of the model answer's sentences, perhaps with its symbols in TeX, or else little or nothing."""
    if rng.random() < slips:
        return rng.choice(EVASIONS)
    sentences = [sentence for sentence in re.split(r"(?<=\.)\s+", model) if rng.random() >= slips]
    text = rng.choice(OPENINGS) + " ".join(sentences)
    return re.sub("|".join(TEX), lambda symbol: TEX[symbol[0]], text) if rng.random() < 0.5 else text


def _disguised(code: bytes) -> bytes:
    """Return the same code with other names for its variables, without its comments, and laid out afresh."""
    tree = ast.parse(code)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        own -= {node.arg for node in nodes if isinstance(node, ast.arg)}
        own -= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
        renamed = {name: f"temp{number}" for number, name in enumerate(sorted(own), 1)}
        for name in names:
            name.id = renamed.get(name.id, name.id)
    return ast.unparse(tree).encode()
