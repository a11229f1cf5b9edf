import html
import re
import shutil

from click.testing import CliRunner

from grader.checks.failure import Comparison
from grader.cli.main import bayeslings
from grader.judging.results import ExerciseResult, ItemResult, Result
from grader.reports.feedback import feedback_page
from grader.reports.overview import Overview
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


def test_a_page_opens_with_what_to_mend_and_shows_the_code_and_confined_plots(instructor, work):
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    step = 'def q_load_curve(mean_in_line, ax):\n    """The curve"""\n    ax.plot([mean_in_line(1, 2), 1])\n'
    instructor.write("course/exercises/report.py", step)
    trace = instructor.root / "trace"
    writes = work.right.replace("    load = arrival", f"    open({str(trace)!r}, 'w')\n    load = arrival")
    instructor.grade(instructor.folder({"a/q_load.py": work.mistaken, "b/q_load.py": writes}))
    advice, _, rest = instructor.page("a").partition("What to work on")[2].partition("Your work")
    assert 'href="#mean_in_line"' in advice and "being served too" in advice and "total_cost" not in advice
    assert 'id="mean_in_line"' in rest and "load / (1 - load)" in re.sub(r"<[^>]*>", "", rest)
    assert '<img alt="The curve" src="data:image/png;base64,iVBOR' in rest
    assert "<img" not in instructor.page("b") and not trace.exists()


def test_the_index_counts_failures_with_no_diagnosis_and_tells_namesakes_apart():
    def result(message):
        item = ItemResult(name="f", status="failed", score=0, max_score=1, summary="It is wrong.", message=message)
        return Result.of([ExerciseResult.of("e", "u", "t", [item])])

    overview = Overview("Week 3", result(""), released=False)
    for id, message in [("x1", "Got 4"), ("x2", "Got 4"), ("x3", "Got 5")]:
        overview.add(Standing(id, "Same Name", grade=0, result=result(message), page=f"feedback/{id}.html"))
    page = overview.page()
    assert "2 of 3 f: It is wrong. no known cause" in " ".join(re.sub(r"<[^>]*>", " ", page).split()).replace(" :", ":")
    assert '<a href="feedback/x2.html#f">Same Name (x2)</a>' in page and "<h1>Week 3</h1>" in page


def test_a_penalty_has_a_line_of_its_own():
    standing = Standing("a", "a", grade=16, penalty=4, lateness="2 days late: 20% off")
    text = " ".join(re.sub(r"<[^>]*>", " ", feedback_page("Week 3", standing, 20, released=True)).split())
    assert "Your work earned 20 2 days late: 20% off −4 Grade 16" in text


def test_a_page_is_kept_only_while_nothing_on_it_changes():
    kept = feedback_page("Week 3", Standing("a", "a", grade=16), 20, released=True) + "as it was"
    assert feedback_page("Week 3", Standing("a", "a", grade=16), 20, released=True, earlier=kept) == kept
    assert "17 / 20" in feedback_page("Week 3", Standing("a", "a", grade=17), 20, released=True, earlier=kept)
