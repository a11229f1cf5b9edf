"""Our cards against those that the `anki` package renders from the same notes."""

import html
import re

import pytest
from anki.collection import Collection, ExportAnkiPackageOptions
from hypothesis import given, settings
from hypothesis import strategies as st

from flashcards.formats.cloze import cloze_numbers, with_deletions
from flashcards.formats.files import read_file
from flashcards.maths.prose import typeset

TEMPLATES = [
    ("Give the mean of {{Word}}.", "{{FrontSide}}<hr id=answer>It is {{ Meaning }}."),
    ("{{#Note}}With {{Note}}: {{/Note}}{{^Note}}Bare: {{/Note}}{{Word}}", "{{Meaning}}"),
    ("{{#Note}}{{#Word}}{{text:Meaning}} in {{Subdeck}}{{/Word}}{{/Note}}", "{{FrontSide}}<br>{{Card}} {{Type}}"),
    ("{{kanji:Word}} ({{Tags}}, {{Deck}})<!-- {{Meaning}} -->", "{{kana:Word}}<script>f(1)</script>"),
    ("{{addon:Word}}?<style>b { color: red }</style>", '{{addon:Word}}?<hr id="answer">{{Meaning}}'),
]
CLOZES = [
    "{{c1,2::Paris}} is in {{c2::France::country}} by the {{c3::Seine}}",
    "{{c1::Canberra was {{c2::founded::verb}}}} in 1913",
    "{{c1::a::b::c}} and {{c1::<b>two</b>}} {{c10::ten}}",
]


@pytest.fixture(scope="module")
def anki(tmp_path_factory):
    collection = Collection(str(tmp_path_factory.mktemp("anki") / "a.anki2"))
    yield collection
    collection.close()


def add(anki, note_type, *fields):
    note = anki.new_note(note_type)
    note.fields, note.tags = list(fields), ["laws"]
    anki.add_note(note, anki.decks.id("Stats::Week 1"))
    return note


def words(text):
    return " ".join(text.replace("[...]", "[…]").split())


def shown(page):
    page = re.sub(r"<(?:br|hr)[^>]*>", " ", re.sub(r"<(script|style)>.*?</\1>", "", page))
    return words(html.unescape(re.sub(r"<[^>]*>", "", page)))


@pytest.fixture(scope="module")
def notes(anki):
    note_type = anki.models.new("Laws")
    for name in ("Word", "Meaning", "Note"):
        anki.models.add_field(note_type, anki.models.new_field(name))
    for number, (front, back) in enumerate(TEMPLATES):
        anki.models.add_template(note_type, anki.models.new_template(f"Side {number}") | {"qfmt": front, "afmt": back})
    anki.models.add(note_type)
    added = [
        add(anki, note_type, "日本[にほん]", "<i>1</i> &amp; 2", "care"),
        add(anki, note_type, "Exp(r)", "1/r", "<br>"),
    ]
    added += [add(anki, anki.models.by_name("Cloze"), text, "Extra") for text in CLOZES]
    anki.sched.suspend_cards([added[0].cards()[1].id])
    return added


@pytest.mark.parametrize("legacy", [False, True])
def test_every_card_shows_what_anki_shows(anki, notes, tmp_path, legacy):
    options = ExportAnkiPackageOptions(legacy=legacy, with_scheduling=True)
    anki.export_anki_package(out_path=str(tmp_path / "a.apkg"), options=options, limit=None)
    ours = {card.id: card for card in read_file(tmp_path / "a.apkg").cards}
    theirs = {f"{note.guid}#{card.ord + 1}": card for note in notes for card in note.cards()}
    assert ours.keys() == theirs.keys() and len(ours) == 16
    for name, card in ours.items():
        output = theirs[name].render_output()
        question, back = shown(output.question_text), shown(output.answer_text)
        assert words(card.question) == question
        assert words(f"{card.back} {card.why}") == back.removeprefix(f"{question} ")
        assert card.suspended == (theirs[name].queue == -1)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(
    st.recursive(
        st.sampled_from(["a", "b c", "d:e"]),
        lambda inner: st.builds(
            "{}{{{{c{}::{}{}}}}}{}".format,
            inner,
            st.sampled_from(["1", "2", "1,3"]),
            inner,
            st.sampled_from(["", "::hint"]),
            inner,
        ),
        max_leaves=9,
    ).filter(cloze_numbers)
)
def test_any_nesting_of_clozes_is_hidden_as_in_anki(anki, text):
    note = anki.new_note(anki.models.by_name("Cloze"))
    note.fields = [text, ""]
    assert sorted(note.cloze_numbers_in_fields()) == cloze_numbers(text)
    for number in cloze_numbers(text):
        card = note.ephemeral_card(number - 1).render_output()
        assert with_deletions(text, number, hidden=True) == shown(card.question_text)
        assert with_deletions(text, number, hidden=False) == shown(card.answer_text)


def test_unlike_in_anki_a_formula_s_braces_do_not_end_its_deletion():
    text = r"Var = {{c1::\(\frac{a}{b^{2}}\)}} here"
    assert with_deletions(text, 1, hidden=True) == "Var = […] here"
    assert typeset(with_deletions(text, 1, hidden=False)) == "Var = a/b² here"
