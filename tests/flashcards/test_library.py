import pytest

from flashcards.deck import Card, Deck
from flashcards.errors import QuizError
from flashcards.library.library import exercises_with_cards
from flashcards.memory.store import SavedDeck


@pytest.fixture
def ids(saved, library):
    return lambda text, name="a.csv": [card.id for card in library.open(str(saved(name, text))).cards]


def test_edited_cards_keep_their_ids_without_an_id_column(ids):
    peru, water, tea = ids("Capital of Peru?,Lima\nWater is?,Hydrogen and oxygen\nWhere is tea from?,China\n")
    new, *kept = ids(
        "Brand new?,Yes\nWhat makes H2O?,Hydrogen and oxygen\nWhere's tea from?,S China\nCapital of Peru?,It's Lima\n"
    )
    assert kept == [water, tea, peru] and new not in kept


def test_a_short_answer_identifies_a_reworded_card_unless_any_card_might_have_it(ids):
    mean, sky = ids("Mean of Exp(r)?,1/r\nThe sky is blue,True\n")
    fish, reworded = ids("Fish can swim,True\nWhat is the expectation of an exponential with rate r?,1/r\n")
    assert reworded == mean and fish != sky


@pytest.mark.parametrize(
    ("name", "text", "misread"),
    [
        ("a.csv", "<b>burn-in</b>|<p>Early&nbsp;draws</p>\n", ("<b>burn-in</b>", "<p>Early&nbsp;draws</p>")),
        ("a.csv", 'Gibbs|"It draws each variable, in turn.\nAlways."\n', ('Gibbs|"It draws each variable', "in turn.")),
        (
            "a.md",
            "Q: **Mean** of a die?\nA: 3.5\n\nC: A [Beta] prior.\n",
            ("**Mean** of a die?", "3.5\n\nC: A [Beta] prior."),
        ),
    ],
)
@pytest.mark.parametrize("is_moved", [False, True])
def test_a_card_that_was_misread_before_keeps_its_history(ids, saved, store, name, text, misread, is_moved):
    source = f"/gone/{name}" if is_moved else str(saved(name, text).resolve())
    store.save_deck(SavedDeck(Deck((Card(misread[0], "old", misread[1]),), "a"), source, imported=False))
    assert ids(text, name)[0] == "old"


def test_an_import_never_replaces_another_deck_of_the_same_name(saved, library):
    names = ("x/cards.csv", "y/cards.csv", "bayes.csv", "exam.csv")
    files = [saved(name, f"Number {at}?,{at}\n") for at, name in enumerate(names)]
    assert [library.import_file(path)[0].id for path in files * 2] == ["cards", "cards-2", "bayes-2", "exam-2"] * 2


def test_a_deck_imported_as_exam_before_we_had_one_keeps_its_name(library, store):
    store.save_deck(SavedDeck(Deck((Card("Mine?", "1", "Yes"),), "exam"), "gone.csv", imported=True))
    assert library.names == ["bayes", "course:exam", "exam"]
    assert [library.open(name).id for name in library.names] == ["bayes", "bayes:exam", "exam"]


def test_edits_outlive_an_import_until_the_file_changes_the_same_card(saved, library):
    def answers(text):
        return [card.back for card in library.import_file(saved("a.csv", text))[0].cards]

    deck, _ = library.import_file(saved("a.csv", "One?,1\nTwo?,2\n"))
    deck = library.edit_card(deck, deck.cards[0], answer="one")
    deck, _ = library.add_card(deck, question="Three?", answer="three")
    assert answers("One?,1\nTwo?,II\n") == ["one", "II", "three"]
    assert answers("One?,I\nTwo?,II\n") == ["I", "II", "three"]


def test_a_card_added_to_a_course_s_deck_goes_to_the_student_s_own(library, deck):
    mine, _ = library.add_card(deck, question="Q", answer="A")
    assert mine.id == "mine" and len(library.open("bayes").cards) == 38
    with pytest.raises(QuizError, match="already"):
        library.add_card(None, question="Q", answer="A")


def test_which_exercises_have_cards(saved):
    own = saved("own.toml", "[[card]]\nquestion = 'Q'\nanswer = 'A'\nexercise = 'waits'")
    decks = ["exam", own, saved("broken.toml", "["), saved("a.csv", "Q1,A1")]
    assert exercises_with_cards(decks, ["waits", "exam_2b", "card_01"]) == {"waits", "exam_2b"}


def test_a_deck_that_the_first_release_imported_says_how_to_read_it_afresh(library, store):
    store.save_deck(SavedDeck(Deck((Card("<b>a</b>", "old", "b"),), "verbs"), "verbs.csv", imported=True))
    warnings = []
    library.warn = warnings.append
    assert library.open("verbs").cards[0].id == "old"
    assert warnings[0].endswith("cards import verbs.csv")
