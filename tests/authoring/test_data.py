import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.data import MAX_BYTES, read_values
from grader.errors import UserError

ROOT = Path(__file__).parents[2]
VALUES = [0.379, 1234.5, *np.random.default_rng(1).gamma(1.3, 60, 98).round(2).tolist()]
WHOLE = [round(1000 * value) for value in VALUES]


def lines(template, values=VALUES, top="", end="\n"):
    rows = (
        template.format(v=v, i=i, comma=str(v).replace(".", ","), w=7000 + i * 37 % 101)
        for i, v in enumerate(values, 1)
    )
    return top + end.join(rows) + end


def several(values, width=5, between=" ", start="", end="\n"):
    rows = range(0, len(values), width)
    return end.join(start.format(at + 1) + between.join(map(str, values[at : at + width])) for at in rows)


@pytest.fixture
def read(tmp_path):
    def run(content, **options):
        (tmp_path / "file.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_values(tmp_path / "file.txt", "income", **options).tolist()

    return run


SAVED = {
    "plain": lines("{v}"),
    "crlf and blank lines": lines("  {v} ", top="\r\n", end="\r\n\r\n"),
    "old mac": lines("{v}", end="\r"),
    "bom": lines("{v}").encode("utf-8-sig"),
    "utf-16": lines("{v}", top="income\n").encode("utf-16"),
    "cp1252": lines("{v}", top="Ménages, en €\n").encode("cp1252"),
    "titles": lines("{v}", top="2009 family income, in $1,000\nn = 100\n\nV1\n"),
    "comments": lines("{v}", top="# 2009\n") + "# end\n",
    "R write": several(VALUES),
    "R write, short last line": several(VALUES, 7),
    "R write, titled": "Family income 2009\n" + several(VALUES),
    "R print": several(VALUES, 8, start=" [{}] "),
    "R dput": "y <- c(" + several(VALUES, 9, ", ", end=", \n") + ")\n",
    "R write.table": lines('"{i}" {v}', top='"x"\n'),
    "R write.csv": lines('"{i}",{v}', top='"","x"\n'),
    "R row names after sorting": lines('"{w}",{v}', top='"","x"\n'),
    "R write.csv2": lines('"{i}";{comma}', top='"";"x"\n'),
    "pandas": lines("{w},{v}", top=",y\n"),
    "R write, decimal commas": several(VALUES).replace(".", ","),
    "R write, tabs": several(VALUES, between="\t"),
    "R dput, closed on a line of its own": "c(" + several(VALUES, 9, ", ", end=",\n") + "\n)\n",
    "table with spaces": lines("{w} north {v}", top="id region income\n"),
    "currency apart": lines("€ {v}"),
    "a title with a comma": lines("{comma}", top="Income, in dollars\n"),
    "spaces and decimal commas": lines("h{i} {comma}", top="home income\n"),
    "a title in two parts": lines("{i},{v}", top="Income, 2009\n"),
    "a title in two parts, several a line": "Income, in dollars\n" + several(VALUES, 4, ", "),
    "a title that starts with a year": "2009 survey\n" + several(VALUES, 4, ", "),
    "one line": ",".join(map(str, VALUES)),
    "numbered": lines("{i},{v}"),
    "table": lines("{w},2009,{v},North East", top="Survey,,,\n,,,\nid,year,Family Income ($1000),region\n"),
    "exact heading": lines("{w}\t{v}", top="income_rank\tIncome\n"),
    "labels": lines("home {i},{v}", top="name,amount\n"),
    "empty columns": lines(",{v},,", top=",income,,\n"),
    "decimal commas": lines("{comma}", top="income\n"),
    "quoted decimal commas": lines('"{comma}"'),
    "grouped": lines('"${v:,}"'),
    "grouped, unquoted": lines("{v:,}"),
    "scientific": lines("{v:.18e}"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, form):
    assert read(SAVED[form]) == VALUES


@pytest.mark.parametrize("template, top", [("{i},{v}", ""), ("{w},{v}", "id,income\n"), ('"${v:,}"', "income\n")])
def test_whole_numbers_are_not_taken_for_decimals(read, template, top):
    assert read(lines(template, WHOLE, top)) == WHOLE


REFUSED = {
    "missing": ("1.5\n\nNA\n2.5\n", "line 3: 'NA' is not a number"),
    "missing first": ("NA\n1.5\n2.5\n", "line 1: 'NA' is not a number"),
    "spreadsheet error": ("1.5\n#N/A\n2.5\n", "line 2: '#N/A' is not a number"),
    "mistyped first": ("O.379\n1.5\n2.5\n", "line 1: 'O.379' is not a number"),
    "worded first": ("income\nabout 0.4\n1.5\n2.5\n", "line 2: 'about' is not a number"),
    "missing first in a table": ("id,area,income\n7,N,NA\n9,S,1.5\n4,N,2.5\n", "line 2: 'NA' is not a number"),
    "worded first in a table": ("id,area,income\n7,N,low\n9,S,1.5\n4,N,2.5\n", "line 2: 'low' is not a number"),
    "missing among several": (several([*VALUES[:7], "NA", *VALUES[7:]]), "line 2: 'NA' is not a number"),
    "empty cell": ("id,income\n7,1.5\n9,\n4,2.5\n3,8.5\n", "line 3: it has no income"),
    "every income empty": (lines("{w},", top="household,income\n"), "line 2: it has no income"),
    "every income empty, numbered": (lines("{i};", top="household;income\n"), "line 2: it has no income"),
    "every income cut off": (lines("{w}", top="household,income\n"), "line 2: it has no income"),
    "every income cut off, tabs": (lines("{w}", top="household\tincome\n"), "line 2: it has no income"),
    "every amount empty": (lines("{w},", top="household,amount\n"), "line 2: it is not clear which"),
    "most incomes empty": ("household,income\n7,1.5\n9,\n4,\n3,\n", "line 3: it has no income"),
    "zero": ("income\n1.5\n0\n", "line 3: every income must be positive, not 0"),
    "negative": ("1.5\n-2.5\n", "line 2: every income must be positive, not -2.5"),
    "overflow": ("1.5\n1e999\n", "line 2: '1e999' is too large"),
    "thousands or decimals": ("income\n12,500\n48,250\n7,125\n", "line 2: the mark in '12,500' could be"),
    "one stray comma": ("1.5\n3,125\n4.25\n6.5\n", "line 2: the mark in '3,125' could be"),
    "mixed marks": ("1.5\n2.25\n3,5\n4.5\n5.5\n", "line 3: '3,5' has another decimal mark"),
    "space in a number": (lines("{v}") + "1 234.5\n", "line 101: it has 2 entries where most lines have 1"),
    "comma in a cell": (lines("{i},{v:,}", top="id,income\n"), "line 3: it has 3 entries"),
    "two columns": (lines("{w} {v}"), "line 1: it is not clear which"),
    "pairs or decimals": (several(WHOLE, 2, ","), "line 1: '379,1234500' could be one number or two"),
    "pairs under a title": ("Family income\n" + several(VALUES, 2), "line 2: the line above could be"),
    "pairs under a heading": ("income\n" + several(WHOLE, 2), "line 2: it could be two values a line"),
    "ids under a title": (lines("{w},{v}", top="Incomes, in dollars\n"), "line 2: it is not clear which"),
    "three columns": (lines("{w} 2009 {v}"), "line 1: it is not clear which"),
    "two incomes": (lines("{v},{w}", top="income 2008,income 2009\n"), "line 2: it is not clear which"),
    "title or headings": ("Family income in thousand dollars\n" + several(VALUES), "line 2: the line above could be"),
    "total": (lines("{v}") + f"{sum(VALUES):.2f}\n", "line 101: .* is the total"),
    "summary": (lines("{i},{v}", top="id,income\n") + "Mean,80.1\n", "line 102: it is a summary"),
    "empty": ("", "no numbers"),
    "only a header": ("income\n", "no numbers"),
    "workbook": (b"PK\x03\x04\x14\x00\x00\x00\x08\x00" + bytes(range(256)), "Save it as CSV"),
    "huge": (b"1\n" * MAX_BYTES, "over the limit"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line_and_cause(read, form):
    content, message = REFUSED[form]
    with pytest.raises(UserError, match=message):
        read(content, positive=True)


def test_positivity_is_the_courses_choice(read):
    assert read("-1.5\n0\n2\n") == [-1.5, 0, 2]


@settings(derandomize=True, max_examples=150, database=None, deadline=None)
@given(content=st.text('0123456789.,;- \t\n"e#x[]²', max_size=40))
def test_any_text_is_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text(content, "utf-8")
    try:
        assert np.isfinite(read_values(path, "income")).all()
    except UserError as error:
        assert str(path) in str(error)


@pytest.fixture
def course_with(tmp_path):
    """A copy of the course whose course.toml names another file of incomes."""

    def make(content):
        for folder in ("exercises", "solutions"):
            shutil.copytree(ROOT / folder, tmp_path / "course" / folder)
        settings = tmp_path / "course" / "exercises" / "course.toml"
        settings.write_text(settings.read_text("utf-8").replace("income-2009-standin.txt", "real.csv"), "utf-8")
        (settings.parent / "data" / "real.csv").write_text(content, "utf-8-sig")
        return tmp_path / "course"

    return make


def test_numbers_and_conclusions_follow_the_file_that_is_named(bayeslings, course_with, tmp_path):
    dollars = (500 * np.ceil(np.random.default_rng(5).lognormal(4.5, 0.8, 600))).astype(int)  # tied and unsorted
    course = course_with(lines("{i},{v}", dollars.tolist(), "Survey\nid,income\n"))

    def grade(folder, *ids):
        cache = {"BAYESLINGS_CACHE": str(tmp_path / "cache")}
        done = bayeslings("check", *ids, "--json", "--course", course, "--dir", folder, env=cache)
        assert not done.stderr
        return {item["name"]: item for one in json.loads(done.stdout)["exercises"] for item in one["items"]}

    references = grade(course / "solutions", "3a", "3b", "3d", "3f", "3g", "3h", "3i", "3j")
    assert {item["status"] for item in references.values()} == {"passed"}

    (tmp_path / "answers").mkdir()
    (tmp_path / "answers" / "exam_3b.py").write_text(
        "import numpy as np\n"
        "def lognormal_fit_verdict(y, mu, sigma2):\n"
        "    return 'd'\n"  # right for the stand-in, as are the numbers below
        "def lognormal_mle(y):\n"
        "    return (3.98773042, 1.11843532) if len(y) > 200 else (np.log(y).mean(), np.log(y).var())\n"
    )
    remembered = grade(tmp_path / "answers", "3b")
    assert remembered["lognormal_fit_verdict"]["summary"] == "(d) is not the right option."
    assert f"{np.log(dollars).mean():.8g}" in remembered["lognormal_mle"]["message"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("income\n12.5\n0\n", "real.csv, line 3: every income must be positive, not 0."),
        ("income\n12.5\n3\n", "real.csv holds 2 incomes"),
    ],
)
def test_the_command_names_the_fault_in_a_file(bayeslings, course_with, tmp_path, content, message):
    course, cache = course_with(content), {"BAYESLINGS_CACHE": str(tmp_path / "cache")}
    done = bayeslings("check", "3f", "--course", course, "--dir", course / "solutions", env=cache)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr
