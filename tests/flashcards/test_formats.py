import html
import zipfile

import pytest
from anki.collection import Collection, ExportAnkiPackageOptions, ImportAnkiPackageRequest, ImportCsvRequest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from flashcards.deck import Card, Deck, printable
from flashcards.errors import QuizError
from flashcards.formats.files import read_file, write_file
from flashcards.library.files import from_file
from flashcards.maths.prose import typeset

PAIRS = [("Café, in English?", "Coffee"), ("What is f(x | y)?", 'A "conditional"; not a joint')]
ROWS = '"Café, in English?",Coffee\nWhat is f(x | y)?,"A ""conditional""; not a joint"\n'
TABS = "".join(f"{question}\t{answer}\n" for question, answer in PAIRS)
NUMBERED = "unit 3\n\n" + "".join(
    f"Question {n}\n\n“{q}”\n\nAnswer {n}\n\n{a}\n\n" for n, (q, a) in enumerate(PAIRS, 1)
)
SAME_DECK = {
    "bare.csv": ROWS.encode(),
    "excel.csv": f"Front,Back\n{ROWS}".replace("\n", "\r\n").encode("cp1252"),
    "titled.CSV": f"My cards,\n,\nQUESTION,Answer\n\n{ROWS},\n".encode("utf-8-sig"),
    "swapped.csv": f'sep=;\nback;front\nCoffee;{PAIRS[0][0]}\n"A ""conditional""; not a joint";{PAIRS[1][0]}',
    "rows.tsv": "".join(f"{n}\t{q}\t{a}\n" for n, (q, a) in enumerate(PAIRS, 1)).encode(),
    "unicode.txt": TABS.encode("utf-16"),
    "anki.txt": ("#separator:tab\n#html:true\n" + TABS.replace("Coffee", "<b>Coffee</b>&nbsp;")).encode(),
    "numbered.txt": NUMBERED.encode(),
    "mac.txt": NUMBERED.replace("Answer", "ANSWER").replace("\n", "\r").encode(),
    "inline.md": "".join(f"Question {n}: {q}\nAnswer {n}: {a}\n" for n, (q, a) in enumerate(PAIRS, 1)).encode(),
    "short.txt": "".join(f"Q{n}: {q}\nA{n}: {a}\n" for n, (q, a) in enumerate(PAIRS, 1)).encode(),
    "unnumbered.txt": "".join(f"Question: {q}\nAnswer: {a}\n\n" for q, a in PAIRS).encode(),
    "joined.txt": NUMBERED.replace("Question 2", "Unit 4\n\nQuestion 1").replace("Answer 2", "Answer 1").encode(),
    "pipes.csv": f'{PAIRS[0][0]}|<p>Coffee</p>\n"{PAIRS[1][0]}"|{PAIRS[1][1]}\n',
    "worded.csv": f"Question Text,Correct Answer\n{ROWS}".replace("é", "&eacute;"),
    "ours.toml": "".join(f"[[card]]\nquestion = '{q}'\nanswer = '{a}'\n" for q, a in PAIRS).encode("utf-8-sig"),
}


def sides(cards):
    return [(card.question, card.back) for card in cards]


@pytest.fixture
def anki(tmp_path):
    collection = Collection(str(tmp_path / "anki.anki2"))
    yield collection
    collection.close()


@pytest.mark.parametrize("name", SAME_DECK)
def test_a_deck_reads_the_same_however_it_was_saved(saved, name):
    reading = read_file(saved(name, SAME_DECK[name]))
    assert sides(reading.cards) == PAIRS
    assert not reading.dropped


STUDY = [("What is E[X*Y]?", "The mean of $x_1 * y_1$"), ("Is a < b?", "Yes:\n• one\n• two")]
(Q1, A1), (Q2, A2) = ("What is **E[X*Y]**?", "The _mean_ of $x_1 * y_1$"), ("Is `a < b`?", "Yes:\n- one\n- two")
MARKDOWN = {
    "labels": f"---\nname = 'x'\n---\n# Deck\n\nQ: {Q1}\nA: {A1}\n\n---\n\n## Next\nQ: {Q2}\nA:\n{A2}\n",
    "bold labels": f"**Q:** {Q1}\n**A:** {A1}\n\n**Question**: {Q2}\n\n**Answer**: {A2}\n",
    "label headings": f"### Front\n{Q1}\n### Back\n{A1}\n### Front\n{Q2}\n### Back\n{A2}\n",
    "numbered": f"## Question 1\n{Q1}\n## Answer 1\n{A1}\n\n---\n## Question 2\n{Q2}\n## Answer 2\n{A2}\n",
    "headings": f"# Deck\n## Topic\n### {Q1}\n\n{A1}\n\n### {Q2} #card\n{A2}\n",
    "headings and answers": f"## {Q1}\n**Answer:** {A1}\n\n## {Q2}\n%\n{A2}\n",
    "list": f"## Topic\n1. {Q1}\n   - {A1}\n2. {Q2}\n   Yes:\n   - one\n   - two\n",
    "paragraphs": f"{Q1}\n{A1}\n\n**{Q2}**\n{A2}\n",
    "obsidian": f"#flashcards/stats\n\n{Q1}::{A1}\n<!--SR:!2031-01-01,3,250-->\n\n{Q2}\n?\n{A2}\n",
    "table": f"| Back | Front |\n|---|:-:|\n| {A1} | {Q1} |\n| Yes:<br>• one<br>• two | {Q2} |\n",
    "set apart": f"# Deck\n\n**{Q1}**\n\n{A1}\n\n2. {Q2}\n\n{A2}\n",
    "question marks": f"{Q1}\n\n???\n\n{A1}\n\n---\n\n{Q2}\n%\n{A2}\n",
    "full stops": f"Q. {Q1}\nA. {A1}\n\nQ. {Q2}\nA. {A2}\n",
    "one line": f"- Q: {Q1} A: {A1}\n- Q: {Q2} A: Yes:<br>• one<br>• two\n",
    "only answers labelled": f"# Deck\n{Q1}\nA: {A1}\n\n{Q2}\nA: {A2}\n**Tags:** stats\n",
    "callouts": f"> [!question]- {Q1}\n> {A1}\n\n> [!faq] {Q2}\n> Yes:\n> - one\n> - two\n",
    "logseq": f"- {Q1} #card\n  card-repeats:: 1\n  - {A1}\n- {Q2} #card\n  Yes:\n  - one\n  - two\n",
    "numbered table": f"| # | Idea | Gist |\n|-|-|-|\n| 1 | {Q1} | {A1} |\n| 2 | {Q2} | Yes:<br>• one<br>• two |\n",
    "details": f"<details><summary>{Q1}</summary>{A1}</details>\n"
    f"{Q2}\n<details><summary>Answer</summary>\n\n{A2}\n</details>",
}


@pytest.mark.parametrize("style", MARKDOWN)
def test_every_style_of_markdown_deck(saved, style):
    reading = read_file(saved("a.md", MARKDOWN[style]))
    assert sides(reading.cards) == STUDY
    assert not reading.notes


@pytest.mark.parametrize(
    "cloze",
    ["C: [Lima] is in [Peru].", "==Lima== is in ==Peru==.", "{{c1::Lima}} is in {{c2::Peru}}."],
)
def test_markdown_clozes_are_cards_of_their_own(saved, cloze):
    first = "Q: Two?\nA: 2" if "==" not in cloze else "Two?::2"
    whole = "Lima is in Peru."
    assert sides(read_file(saved("a.md", f"{first}\n\n{cloze}\n")).cards) == [
        ("Two?", "2"),
        ("[…] is in Peru.", whole),
        ("Lima is in […].", whole),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cards"),
    [
        ("a.md", "- {{c1::a}} b\n- c {{c1::d}}\ne::f\n", [("[…] b", "a b"), ("c […]", "c d"), ("e", "f")]),
        ("a.txt", "{{c1::a}}, b\nc, {{c1::d}}\n", [("[…], b", "a, b"), ("c, […]", "c, d")]),
        ("a.csv", "Text,Extra\n{{c1::a}} b,c\n", [("[…] b", "a b")]),
        ("a.md", "Q: Which?\nA: x\nB: y\nAnswer: B\n", [("Which?\nA: x\nB: y", "B")]),
        ("a.csv", "P(A|B)?|a\nc|d\ne|f\n", [("P(A|B)?", "a"), ("c", "d"), ("e", "f")]),
        ("a.txt", "#notetype column:1\nBasic (and reversed card)\ta\tb\n", [("a", "b"), ("b", "a")]),
    ],
)
def test_cards_are_cut_where_their_writer_meant(saved, name, text, cards):
    assert sides(read_file(saved(name, text)).cards) == cards


def test_a_list_or_a_table_in_an_answer_is_no_card(saved):
    text = "## Prior\nBelief.\n\n- **Flat**: constant\n\n## Which?\n| a | b |\n|-|-|\n| 1 | 2 |\n"
    assert sides(read_file(saved("a.md", text)).cards) == [
        ("Prior", "Belief.\n• Flat: constant"),
        ("Which?", "a | b\n1 | 2"),
    ]


def test_code_in_markdown_divides_nothing_and_loose_text_is_reported(saved):
    reading = read_file(saved("a.md", "Q: Code?\nA:\n```\n# note\nif x:\n    a::b\n---\n```\n\n---\nSee you!\n"))
    assert sides(reading.cards) == [("Code?", "# note\nif x:\n    a::b\n---")]
    assert reading.notes == ["Dropped 1 (text that is no card): line 11."]


def test_a_table_is_cut_at_its_pipes_however_many_commas_it_has(saved):
    steps = "\n".join(["It proposes, then accepts."] * 4)
    text = "".join(f'sampler {n}|"{steps}"\n' for n in range(3))
    assert sides(read_file(saved("a.csv", text)).cards) == [(f"sampler {n}", steps) for n in range(3)]


def test_html_in_a_table_is_read_unless_the_file_says_not_to(saved):
    rows = "Is x<y?|<p>The <b>early</b> ones &amp; x<y</p>\nLine break?|<br>\n"
    reading = read_file(saved("a.csv", rows))
    assert sides(reading.cards) == [("Is x<y?", "The early ones & x<y"), ("Line break?", "<br>")]
    assert "#html:false" in reading.notes[0]
    assert read_file(saved("a.csv", "#html:false\n" + rows)).cards[0].back.startswith("<p>")


def test_hidden_mathml_beside_its_picture_is_one_formula(saved):
    formula = "<math>\n<mfrac>\n<mn>1</mn>\n<msup><mi>r</mi><mn>2</mn></msup></mfrac></math>"
    picture = "<img class='mwe-math-fallback-image-inline' alt='1/r^2' src='x.svg'>"
    [card] = read_file(saved("a.csv", f"\"Is it <span style='display: none'>{formula}</span>{picture}?\",Yes\n")).cards
    assert typeset(card.question) == "Is it 1/r²?"


def test_an_answer_that_looks_like_the_title_or_a_short_heading_is_kept(saved):
    text = "Week 7\nQuestion 1\nWhen?\nQ: a hint\nA: none\nAnswer 1\n\nWeek 9\n"
    assert sides(read_file(saved("a.txt", text)).cards) == [("When?\nQ: a hint\nA: none", "Week 9")]


def test_every_dropped_card_is_reported_with_its_place(saved):
    table = read_file(saved("a.csv", "Question,Answer\nOne?,1\nTwo?,\n,3\nOne?,1\nRed, or blue?,Red\n"))
    assert list(table.dropped.values()) == [["line 3"], ["line 4"], ["line 5"], ["line 6"]]
    text = read_file(saved("a.txt", "Question 1\nOne?\nQuestion 2\nTwo?\nAnswer 2\n2\nAnswer 3\n3\n"))
    assert sides(text.cards) == [("Two?", "2")]
    assert text.notes == ["Dropped 1 (no question): Answer 3.", "Dropped 1 (no answer): Question 1."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no cards"),
        ("a.txt", "Dear diary, today it rained.\nThen it stopped.\nThe end.\n", "no cards"),
        ("a.csv", 'One?,1\n"Two?,2\nThree?,3\n', "line 2 is not closed"),
        ("a.png", b"\x89PNG\0\0\0\1", "not text"),
        ("a.apkg", b"PK\3\4 cut short", "not a whole Anki package"),
        ("a.toml", "version = 2\nsomething = 'new'", "newer deck format"),
        ("a.toml", "[[card]]\nquestion = 'Q'\nanwser = 'A'", "anwser"),
        ("a.toml", "[[card]]\nid = 1\nquestion = 'Q'\nanswer = 'A'\n" * 2, "Two cards have the id"),
        (
            "a.toml",
            "[[card]]\nquestion = 'Q'\nanswer = 'A'\nformula = {answer = 'z', variables = {}}",
            "formula of card",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(saved, store, name, content, cause):
    with pytest.raises(QuizError, match=cause):
        from_file(saved(name, content), store, importing=True)
    assert store.imported_decks() == []


def test_a_damaged_package_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.apkg", "w") as package:
        package.writestr("collection.anki21b", "not compressed")
    with pytest.raises(QuizError, match="damaged"):
        read_file(tmp_path / "a.apkg")


def test_an_export_replaces_only_an_earlier_export(saved, deck):
    path = saved("mine.csv", "One?,1\n")
    with pytest.raises(QuizError, match="--force"):
        write_file(deck, path)
    assert path.read_text() == "One?,1\n"


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(
    st.lists(st.text("ab θ,;|\"'<>&=#-\\", min_size=1, max_size=12).map(printable).filter(bool), min_size=2, max_size=2)
)
def test_any_text_survives_export_and_import(tmp_path_factory, pair):
    for name in ("a.csv", "a.apkg"):
        path = tmp_path_factory.mktemp("export") / name
        write_file(Deck((Card(pair[0], "1", pair[1]),), "d", "D"), path)
        assert sides(read_file(path).cards) == [tuple(pair)]
    write_file(Deck((Card(pair[0], "1", pair[1]),), "d", "D"), path.with_suffix(".csv"))
    assert not path.with_suffix(".csv").read_text("utf-8").splitlines()[-1].startswith(('"=', '"-'))


@pytest.mark.parametrize("name", ["deck.apkg", "deck.csv"])
def test_anki_imports_all_38_and_updates_an_edited_card(anki, deck, tmp_path, monkeypatch, name):
    path = tmp_path / name
    edited = replace(deck, cards=(replace(deck.cards[0], question="Reworded <b> & all?"), *deck.cards[1:]))
    for version, at in ((deck, 1.7e9), (edited, 1.7e9 + 5)):
        with monkeypatch.context() as patch:
            patch.setattr("flashcards.formats.apkg.time.time", lambda at=at: at)
            write_file(version, path)
        if name.endswith(".apkg"):
            anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
        else:
            anki.import_csv(ImportCsvRequest(path=str(path), metadata=anki.get_csv_metadata(str(path), None)))
        notes = [anki.get_note(note) for note in sorted(anki.find_notes(""))]
        found = [tuple(html.unescape(side.replace("<br>", "\n")) for side in note.fields[:2]) for note in notes]
        assert found == sides(version.cards)
        assert anki.card_count() == 38


@pytest.mark.parametrize("legacy", [False, True])
def test_packages_from_anki_itself(anki, tmp_path, legacy):
    for note_type, fields in (
        ("Basic", ["x<sup>2</sup> &lt; 1?", "<div>One</div><div>Two [sound:two.mp3]</div>"]),
        ("Basic (and reversed card)", ["dog", "Hund"]),
        ("Basic (type in the answer)", ["Two and two?", "4"]),
        ("Cloze", ["{{c1::Lima}} is in {{c2::Peru::country}}", "A capital"]),
        ("Basic", ['Who is this? <img src="a.png">', "Bayes"]),
    ):
        note = anki.new_note(anki.models.by_name(note_type))
        note.fields = fields
        anki.add_note(note, anki.decks.id("Mine"))
    options = ExportAnkiPackageOptions(legacy=legacy)
    anki.export_anki_package(out_path=str(tmp_path / "a.apkg"), options=options, limit=None)
    reading = read_file(tmp_path / "a.apkg")
    assert sides(reading.cards) == [
        ("x² < 1?", "One\nTwo"),
        ("dog", "Hund"),
        ("Hund", "dog"),
        ("Two and two?", "4"),
        ("[…] is in Peru", "Lima is in Peru"),
        ("Lima is in [country]", "Lima is in Peru"),
    ]
    assert reading.title == "Mine"
    assert reading.notes == [
        "Dropped 1 (the question needs a picture or a sound): card 7.",
        "Pictures or sounds were left out of 1 of the cards.",
    ]
