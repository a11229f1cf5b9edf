from grader.reports.html import prose


def test_quoted_names_become_code_and_all_else_stays_text():
    assert prose("use `a<b` & <i>") == "use <code>a&lt;b</code> &amp; &lt;i&gt;"
