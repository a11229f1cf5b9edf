"""What students see before the answers are released, and after."""

import re
import shutil


def shown(page):
    """A page without the student's own name and letter, or the digest of what it shows."""
    return re.sub(r"right_one|wrong_one|(?<=;)[ab](?=&)|\b[0-9a-f]{16,}\b", "", page)


def test_no_page_tells_a_right_choice_from_a_wrong_one_before_release(instructor, work):
    files = {"right_one/q_load.py": work.right, "wrong_one/q_load.py": work.right.replace('return "b"', 'return "a"')}
    instructor.grade(instructor.folder(files))
    assert instructor.scores() == {"right_one": "20", "wrong_one": "16"}
    assert shown(instructor.page("right_one")) == shown(instructor.page("wrong_one"))

    instructor.grade("--release")
    instructor.grade()
    assert "The right option is (b)" in instructor.page("wrong_one") and "is not the right" in instructor.page(
        "wrong_one"
    )
    instructor.grade("--no-release")
    assert "right option" not in instructor.page("wrong_one")


def test_an_exception_gives_no_input_away_before_release(instructor, work):
    leak = "    raise ValueError('in' + 'puts: ' + str(arrival))\n    load = arrival / service\n"
    instructor.grade(instructor.folder({"a/q_load.py": work.right.replace("    load = arrival / service\n", leak)}))
    assert "ValueError" in instructor.page("a") and "inputs: " not in instructor.page("a")
    instructor.grade("--release")
    assert "inputs: " in instructor.page("a")


def test_an_item_whose_inputs_never_vary_is_hidden_as_a_choice_is(instructor, work):
    instructor.course = shutil.copytree(instructor.course, instructor.root / "course")
    checks = instructor.course / "solutions/checks/q_load.py"
    checks.write_text(checks.read_text().replace("inputs(arrival=reals(0.1, 2), service=reals(2.5, 10))", "inputs()"))
    instructor.grade(instructor.folder({"a/q_load.py": work.right.replace("load**2 / (1 - load)", "0.0")}))
    assert instructor.scores() == {"a": "10"}
    assert "8.1" not in instructor.page("a") and "6 / 6" in instructor.page("a")
    instructor.grade("--release")
    assert "8.1" in instructor.page("a")
