"""Anki packages: a zip that holds a SQLite collection."""

import html
import io
import itertools
import json
import re
import sqlite3
import time
import zipfile
import zlib
from contextlib import closing
from typing import NamedTuple

import zstandard

from flashcards.deck import Deck
from flashcards.errors import QuizError
from flashcards.formats.reading import MOST_CARDS, DeckReading
from flashcards.formats.templates import CardTemplate, TemplateError, render

EXPORT_COMMENT = b"Exported by Bayeslings"
LARGEST_COLLECTION = 256 << 20
# Newest first: beside a newer collection, the older one holds only a note that says to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_UNPACKING_ERRORS = (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, EOFError, RuntimeError)
_STATUS_TAGS = ("marked", "leech")
_NOTE_TYPE_ID = 1_874_203_561


class _NoteType(NamedTuple):
    name: str
    fields: list[str]
    templates: dict[int, CardTemplate]


def read_apkg(package: zipfile.ZipFile) -> DeckReading:
    name = next((name for name in _COLLECTIONS if name in package.namelist()), None)
    if name is None:
        raise QuizError("It is a zip file, but no Anki package. Save a spreadsheet as CSV, and a document as text.")
    try:
        with package.open(name) as member, closing(sqlite3.connect(":memory:")) as db:
            stream = zstandard.ZstdDecompressor().stream_reader(member) if name.endswith("b") else member
            data = bytearray()
            while len(data) <= LARGEST_COLLECTION and (chunk := stream.read(1 << 20)):
                data += chunk
            if len(data) > LARGEST_COLLECTION:
                raise QuizError(f"Its collection is over {LARGEST_COLLECTION >> 20} MB. Export one deck at a time.")
            data[18:20] = b"\1\1"  # a database in memory can't be in write-ahead mode
            db.deserialize(data)
            db.create_collation("unicase", lambda a, b: (a.lower() > b.lower()) - (a.lower() < b.lower()))
            return _read_collection(db)
    except (*_UNPACKING_ERRORS, sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as error:
        raise QuizError(f"The Anki package is damaged ({error}).") from None


def _read_collection(db: sqlite3.Connection) -> DeckReading:
    note_types, decks = _note_types_and_decks(db)
    reading, with_media = DeckReading(), 0
    # A card in a filtered deck has its own deck as odid. The queue -1 holds the suspended cards.
    query = """SELECT guid, mid, flds, tags, ord, queue = -1, CASE odid WHEN 0 THEN did ELSE odid END
               FROM cards JOIN notes ON notes.id = nid ORDER BY nid, ord LIMIT ?"""
    rows = db.execute(query, (MOST_CARDS + 1,)).fetchall()
    used_decks = {decks.get(row[-1], "") for row in rows}
    reading.title = min(used_decks, default="").partition("::")[0]
    for number, (guid, type_id, values, tags, ordinal, is_suspended, deck_id) in enumerate(rows, 1):
        note_type, deck, place = note_types[type_id], decks.get(deck_id, ""), f"card {number}"
        template = note_type.templates.get(ordinal) or note_type.templates[0]
        subdeck = deck.rpartition("::")[2]
        fields = {"Tags": tags.strip(), "Type": note_type.name, "Deck": deck, "Subdeck": subdeck, "Card": template.name}
        fields |= zip(note_type.fields, values.split("\x1f"), strict=False)
        try:
            sides = render(template, fields, ordinal + 1)
        except TemplateError as error:
            reading.drop(place, str(error))
            continue
        if sides.needs_media:
            reading.drop(place, "the question needs a picture or a sound")
            continue
        with_media += sides.has_media
        first_tag = next((tag for tag in tags.split() if tag not in _STATUS_TAGS), "")
        topic = (subdeck if len(used_decks) > 1 else first_tag).replace("_", " ")
        name = f"{guid}#{ordinal + 1}"
        reading.add(
            place, sides.question, sides.answer, id=name, topic=topic, why=sides.why, suspended=bool(is_suspended)
        )
    if with_media:
        reading.remarks.append(f"Pictures or sounds were left out of {with_media:,} of the cards.")
    if suspended := sum(card.suspended for card in reading.cards):
        reading.remarks.append(f"Suspended here, as in Anki: {suspended:,} of the cards.")
    return reading


def _note_types_and_decks(db: sqlite3.Connection) -> tuple[dict[int, _NoteType], dict[int, str]]:
    """Each note type, and each deck's name, by ID. Older collections keep them as JSON."""
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'templates'").fetchone():
        names = dict(db.execute("SELECT id, name FROM notetypes").fetchall())
        keys = [key for (key,) in db.execute("SELECT DISTINCT ntid FROM fields")]  # some may have no note type left
        note_types = {key: _NoteType(names.get(key, ""), [], {}) for key in keys}
        for key, name in db.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
            note_types[key].fields.append(name)
        for key, ordinal, name, config in db.execute("SELECT ntid, ord, name, config FROM templates"):
            stream = io.BytesIO(config)
            note_types[key].templates[ordinal] = CardTemplate(name, _protobuf_string(stream), _protobuf_string(stream))
        return note_types, {key: name.replace("\x1f", "::") for key, name in db.execute("SELECT id, name FROM decks")}
    [(models, decks)] = db.execute("SELECT models, decks FROM col")
    note_types = {
        int(key): _NoteType(
            model["name"],
            [field["name"] for field in model["flds"]],
            {at: CardTemplate(card["name"], card["qfmt"], card["afmt"]) for at, card in enumerate(model["tmpls"])},
        )
        for key, model in json.loads(models).items()
    }
    return note_types, {int(key): deck["name"] for key, deck in json.loads(decks).items()}


def _protobuf_string(stream: io.BytesIO) -> str:
    """A template's message starts with its front and back, each a tag, a length in 7-bit groups, and the text."""
    stream.read(1)
    length = 0
    for shift in range(0, 35, 7):
        byte = int.from_bytes(stream.read(1))
        length |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return stream.read(length).decode(errors="replace")


def _as_field(text: str) -> str:
    return re.sub(r"(?<=[ \n]) ", "&nbsp;", html.escape(text, quote=False)).replace("\n", "<br>")


def write_apkg(deck: Deck) -> bytes:
    import genanki

    back = "{{FrontSide}}<hr id=answer>{{Back}}{{#Why}}<p class=why>{{Why}}</p>{{/Why}}"
    model = genanki.Model(
        _NOTE_TYPE_ID,
        "Bayeslings",
        fields=[{"name": name} for name in ("Front", "Back", "Why")],
        templates=[{"name": "Card", "qfmt": "{{Front}}", "afmt": back}],
        css=".card { font: 20px sans-serif; max-width: 40em; margin: 1em auto } .why { opacity: .7; font-size: 85% }",
    )
    exported = genanki.Deck((1 << 30) + zlib.crc32(deck.id.encode()), deck.title)
    for position, card in enumerate(deck.cards):
        fields = [_as_field(text) for text in (card.question, card.back, card.why)]
        tags = [card.topic.replace(" ", "_")] if card.topic else []
        # The GUID follows the ID and not the text, so Anki updates an edited card instead of adding it again.
        note = genanki.Note(model, fields, tags=tags, guid=f"{deck.id}/{card.id}", due=position)
        note.cards[0].suspend = card.suspended
        exported.add_note(note)
    out, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as db, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        # Package.write_to_file would leave a temporary file behind.
        genanki.Package(exported).write_to_db(db.cursor(), now, itertools.count(int(now * 1000)))
        db.commit()
        package.writestr("collection.anki2", db.serialize())
        package.writestr("media", "{}")
        package.comment = EXPORT_COMMENT
    return out.getvalue()
