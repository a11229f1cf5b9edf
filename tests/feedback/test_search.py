import ast
from pathlib import Path

import pytest

from grader.feedback.code import StudentCode
from grader.feedback.search.candidates import edits_of

FAULTY = {
    "an operator": """
        def mean_in_line(arrival, service):
            load = arrival / service
            idle = 1 + load  # FAULT
            return load**2 / idle
    """,
    "a guard": """
        def mean_in_line(arrival, service):
            load = arrival / service
            if load > 0.6:  # FAULT
                load = 0.6
            return load**2 / (1 - load)
    """,
    "a cached helper": """
        from functools import cache
        @cache
        def power(x, k):
            return (x **  # FAULT
                    (k * 2))
        def length_weight(k, load):
            return power(load, k)
    """,
    "a loop that edits could make endless": """
        def total_cost(waits, cost):
            i, total = 0, 0
            while i < len(waits):
                total = cost(waits[i])  # FAULT
                i += 1
            return total
    """,
    "a statement that belongs after its loop": """
        def total_cost(waits, cost):
            total = 0
            for wait in waits:
                total += cost(wait) / 7
                total *= 7  # FAULT
            return total
    """,
    "a statement that belongs in its loop": """
        def total_cost(waits, cost):
            costs = []
            for wait in waits:
                each = cost(wait)
            costs.append(each)  # FAULT
            return sum(costs)
    """,
    "a clipped draw": """
        def sample_gaps(rate, size, rng):
            u = rng.random(size)
            u = np.clip(u, 0.03, 1)  # FAULT
            return -np.log(u) / rate
    """,
    "a plot": """
        def plot_waits(waits, rate, ax):
            ax.hist(waits, 20)  # FAULT
            x = np.linspace(0, waits.max(), 99)
            ax.plot(x, rate * np.exp(-rate * x))
    """,
    "a kernel": """
        def waits_step(state, rates, rng):
            first = rng.exponential(1 / rates[0])
            second = min(rng.exponential(1 / rates[1]), 3)  # FAULT
            return first, second
    """,
}


@pytest.mark.parametrize("kind", FAULTY)
def test_the_search_finds_the_faulty_line_and_leaves_the_score(searched, kind):
    lines = FAULTY[kind].strip().split("\n")
    item = searched(FAULTY[kind])
    assert item.score == 0 and item.edit
    assert "# FAULT" in lines[item.line - 2] or (kind == "a cached helper" and item.line == 6)


def test_no_line_is_named_if_no_edit_passes_in_full(searched):
    """Both lines must change, and mending either one alone is right only at the simplest input."""
    item = searched("""
        def total_cost(waits, cost):
            total = cost(waits[0])
            return total if len(waits) == 1 else total * np.pi
    """)
    assert item.status == "failed" and item.line is None and item.edit is None


def test_a_question_is_never_searched(searched):
    item = searched("def when_overloaded():\n    return 'a' if True else 'b'")
    assert item.status == "failed" and item.line is None


def test_a_student_sees_the_line_but_never_the_edit(check, bayeslings, queues, tmp_path):
    source = "def mean_in_line(arrival, service):\n    load = arrival / service\n    return load**2 / (1 + load)\n"
    item = check({"hw.py": source}, "--course", queues, "q_load")["mean_in_line"]
    assert (item["file"], item["line"], item["expression"], item["edit"]) == ("hw.py", 3, "1 + load", None)
    shown = bayeslings("check", "--course", queues, "--dir", tmp_path, "q_load").stdout
    assert "hw.py, line 3: 1 + load" in shown and "1 - load" not in shown


@pytest.mark.parametrize("name", ["exam/exam_3c.py", "cards/card_38.py"])
def test_edits_keep_the_code_readable_and_its_lines_in_place(name):
    code = StudentCode((Path(__file__).parents[2] / "solutions" / name).read_text("utf-8"))
    for function in [statement for statement in code.statements if isinstance(statement, ast.FunctionDef)][:3]:
        for edit in edits_of(code, function.name)[::7]:
            lines = edit.applied_to(code)
            assert len(lines) == len(code.lines)
            ast.parse("\n".join(lines))


def test_an_error_that_no_edit_mends_points_at_the_line_that_raised(searched):
    item = searched("def mean_in_line(arrival, service):\n    y = np.ones(2)\n    return y[2]")
    assert (item.line, item.expression, item.edit) == (4, "return y[2]", None)


def test_a_method_that_is_never_called_is_found(searched):
    item = searched("def total_cost(waits, cost):\n    costs = np.array([*map(cost, waits)])\n    return costs.sum")
    assert (item.line, item.expression) == (4, "costs.sum")
