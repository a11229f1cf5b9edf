import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablefiles.table import SEPARATORS, parse_table, split_rows
from tablefiles.text import FileError, read_text

DECKS = {
    "commas in every cell": [[f"Red, green, or blue {n}?", "Red, then green, then blue"] for n in range(4)],
    "one comma a row": [[f"Sampler {n}", "It proposes, then accepts"] for n in range(4)],
    "commas without spaces": [[f"Numbers {n},{n + 1}", "1,000"] for n in range(4)],
    "several lines": [[f"Sampler {n}", "It proposes, then accepts.\n" * 3 + "So, done."] for n in range(3)],
    "conditionals": [[f"What is P(A|B{n})?", "A ratio"] for n in range(4)],
    "semicolons": [[f"Word {n}", "big; large"] for n in range(4)],
    "quotes": [['A "prior", you say?', 'Yes; "before"'], ["It's Bayes', no?", "It's his"], ["Three", "3"]],
    "a short row": [["One, two?", "Three, four"], ["Five, six?"], ["Seven, eight?", "Nine, ten"]],
    "one row": [["Well, what?", "This, that"]],
}


def written(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def parsed(text):
    return parse_table(text, lambda cells: len({"name", "id"}.intersection(cells)))


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("deck", DECKS)
def test_the_separator_is_found_without_a_header(deck, separator):
    table = parsed(written(DECKS[deck], separator))
    assert [row.cells for row in table.rows] == DECKS[deck] and table.header is None


@pytest.mark.parametrize("separator", SEPARATORS)
def test_a_title_does_not_hide_the_separator(separator):
    assert parsed("Week 1, part 2\n" + written(DECKS["one comma a row"], separator)).separator == separator


def test_a_header_decides_the_separator_and_rows_keep_their_places():
    table = parsed('Spring; all\n\nname,id\n"a\nb" , x;y\n,\nc;d,z\n')
    assert [row.cells for row in table.titles] == [["Spring; all"]] and table.header.cells == ["name", "id"]
    assert table.rows == [(4, 4, ["a\nb", "x;y"]), (6, 7, ["c;d", "z"])]


def test_quotes_that_are_only_text_are_kept_and_an_open_one_is_refused():
    assert parsed('"Prior" means?|Before\nb|c\n').rows[0].cells == ['"Prior" means?', "Before"]
    with pytest.raises(FileError, match="line 2 is not closed"):
        parsed('a,1\n"b,2\nc,3\n')


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.text('a,;|\t"\nθ').map("x{}x".format), min_size=1)), st.sampled_from(SEPARATORS))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    assert [row.cells for row in split_rows(written(rows, separator), separator)] == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_in_each_encoding(tmp_path, encoding):
    (tmp_path / "a").write_bytes("Zoë,5 €\r\nx²\r".encode(encoding))
    assert read_text(tmp_path / "a", 100) == "Zoë,5 €\nx²\n"


@pytest.mark.parametrize(
    "content, cause", [(b"PK\3\4", "workbook"), (b"\x89PNG\0\0\1", "not text"), (b"1" * 101, "limit")]
)
def test_what_is_no_text_is_refused(tmp_path, content, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(FileError, match=cause):
        read_text(tmp_path / "a", 100)
