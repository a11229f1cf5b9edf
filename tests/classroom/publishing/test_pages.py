import html
import re

from click.testing import CliRunner

from grader.checks.failure import Comparison
from grader.cli.main import bayeslings
from grader.judging.results import ExerciseResult, ItemResult, Result
from grader.reports.feedback import feedback_page
from grader.reports.standing import Standing


def test_the_index_sums_up_the_class_and_feedback_waits_for_release(instructor, work):
    files = {"a": work.mistaken, "b": work.mistaken, "c": work.right, "d": work.endless}
    instructor.grade(instructor.folder({f"{name}/q_load.py": code for name, code in files.items()}))
    index = " ".join(re.sub(r"<[^>]*>", "", instructor.page()).split())
    assert "2 of 4 mean_in_line: That counts the customer being served too." in index
    assert "mean_in_line 25% 1 of 4" in index
    assert "d 10 Too slow to judge, and scored 0: mean_in_line." in index
    assert "a, b, c, dIdle time can" in index

    item = instructor.result("a")["exercises"][0]["items"][0]
    detail = item["message"].removeprefix(item["summary"]).strip().splitlines()
    page = html.unescape(instructor.page("a"))
    assert detail and not any(line in page for line in detail)
    assert item["summary"] in page and item["diagnosis"] in page
    instructor.grade("--release")
    assert item["message"] in html.unescape(instructor.page("a"))
    assert {path.suffix for path in (instructor.out / "feedback").iterdir()} == {".html"}


def test_draws_and_printed_text_appear_only_after_release():
    comparison = Comparison("x", [1000.1, 1000.2, 1000.3], [0.5, 0.25, 0.25], [0.25, 0.25, 0.5])
    item = ItemResult(name="f", status="failed", score=0, max_score=1, comparison=comparison, printed="private input")
    standing = Standing("a", "a", grade=0, result=Result.of([ExerciseResult.of("e", "u", "t", [item])]))
    before, after = (feedback_page("Course", standing, 1, released) for released in (False, True))
    assert "<svg" not in before and "private input" not in before
    assert re.findall(r'<rect [^>]*height="([\d.]+)"', after) == ["150.0", "75.0", "75.0"]
    assert "1,000.2" in after and "private input" in after


def test_students_text_stays_text(instructor, work):
    name = "=cmd()<img src=x>[bold]#\x1b[2J"
    code = work.mistaken.replace("Idle time", "</blockquote><script>alert(1)</script>")
    code = code.replace("    load = arrival", "    print('<script>')\n    load = arrival")
    files = {f"{name}/<b>.py": code, "@pdf/\x1b[31m<i>.pdf": "", "<script>.md": ""}
    said = instructor.grade(instructor.folder(files), "--release")
    assert "\x1b" not in said and "<i>.pdf" in said
    assert [row[0][:2] for row in instructor.table("grades.csv")[1:]] == ["'=", "'@"]
    for page in (instructor.page(), instructor.page(name.replace("\x1b", "�"))):
        assert "&lt;script&gt;alert(1)" in page and not re.search("<script>alert|<img|<b>.py|<i>.pdf", page)
    assert 'href="feedback/%3Dcmd%28%29%3Cimg%20src%3Dx%3E%5Bbold%5D%23' in instructor.page()


def test_the_demo_prints_scores_and_diagnoses(instructor):
    out = instructor.root / "demo"
    arguments = ["demo", "--course", str(instructor.course), "--only", "q_load", "--out"]
    said = CliRunner().invoke(bayeslings, [*arguments, str(out), "--students", "12"], catch_exceptions=False).output
    assert re.search(r"student_01 +20 / 20", said) and re.search(r"\d of 12 +\w+: \w", said)
    CliRunner().invoke(bayeslings, [*arguments, str(out), "--students", "2"], catch_exceptions=False)
    assert sorted(path.name for path in (out / "results").iterdir()) == ["student_01.json", "student_02.json"]
    assert "real class" in str(CliRunner().invoke(bayeslings, [*arguments, str(instructor.out)]).exception)
