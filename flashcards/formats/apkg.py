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
from collections import defaultdict
from contextlib import closing

import zstandard

from flashcards.deck import Deck
from flashcards.errors import QuizError
from flashcards.formats.markup import MEDIA, cloze_sides, html_to_text
from flashcards.formats.reading import MOST_CARDS, Reading

EXPORT_COMMENT = b"Exported by Bayeslings"
LARGEST_COLLECTION = 256 << 20
# Newest first: beside a newer collection, the older one holds only a note that says to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_UNPACKING_ERRORS = (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, EOFError, RuntimeError)
_NOTE_TYPE_ID = 1_874_203_561
Template = tuple[str, str]  # front and back


def read_apkg(package: zipfile.ZipFile) -> Reading:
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


def _read_collection(db: sqlite3.Connection) -> Reading:
    names, templates, decks = _note_types(db)
    reading, with_media = Reading(), 0
    query = "SELECT guid, mid, flds, tags, ord, did FROM cards JOIN notes ON notes.id = nid ORDER BY nid, ord LIMIT ?"
    rows = db.execute(query, (MOST_CARDS + 1,)).fetchall()
    used_decks = {decks.get(row[-1], "") for row in rows}
    reading.title = min(used_decks, default="").partition("::")[0]
    for number, (guid, note_type, values, tags, ordinal, deck) in enumerate(rows, 1):
        fields = dict(zip(names[note_type], values.split("\x1f"), strict=False))
        front, back = templates[note_type].get(ordinal) or templates[note_type][0]
        asked = _shown(front, fields)
        question, why = "<br>".join(fields[name] for name in asked), fields.pop("Why", "")
        answer = "<br>".join(fields[name] for name in _shown(back, fields, typed=True) if name not in asked)
        if "cloze:" in front:
            (question, answer), why = cloze_sides(question, ordinal + 1), answer
        if MEDIA.search(question) and (not html_to_text(question) or "<img" in question.lower()):
            reading.drop(f"card {number}", "the question needs a picture or a sound")
            continue
        with_media += bool(MEDIA.search(question + answer))
        topic = decks.get(deck, "").rpartition("::")[2] if len(used_decks) > 1 else "".join(tags.split()[:1])
        question, answer, why = map(html_to_text, (question, answer, why))
        reading.add(
            f"card {number}", question, answer, id=f"{guid}#{ordinal + 1}", topic=topic.replace("_", " "), why=why
        )
    if with_media:
        reading.remarks.append(f"Pictures or sounds were left out of {with_media:,} of the cards.")
    return reading


def _shown(template: str, fields: dict[str, str], *, typed: bool = False) -> list[str]:
    """The fields that a template displays. One to be typed in, or given as a hint, is hidden on the front."""
    references = (reference.strip().split(":") for reference in re.findall(r"\{\{([^{}#/^]+)\}\}", template))
    visible = (name for *filters, name in references if typed or not {"type", "hint"} & set(filters))
    return [name for name in dict.fromkeys(visible) if name in fields]


def _note_types(db: sqlite3.Connection) -> tuple[dict[int, list[str]], dict[int, dict[int, Template]], dict[int, str]]:
    """Each note type's field names and templates, and each deck's name. Older collections keep them as JSON."""
    names: dict[int, list[str]] = defaultdict(list)
    templates: dict[int, dict[int, Template]] = defaultdict(dict)
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'templates'").fetchone():
        for note_type, name in db.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
            names[note_type].append(name)
        for note_type, ordinal, config in db.execute("SELECT ntid, ord, config FROM templates"):
            stream = io.BytesIO(config)
            templates[note_type][ordinal] = (_protobuf_string(stream), _protobuf_string(stream))
        decks = {key: name.replace("\x1f", "::") for key, name in db.execute("SELECT id, name FROM decks")}
        return names, templates, decks
    [(models, old_decks)] = db.execute("SELECT models, decks FROM col")
    for key, model in json.loads(models).items():
        names[int(key)] = [field["name"] for field in model["flds"]]
        templates[int(key)] = {at: (side["qfmt"], side["afmt"]) for at, side in enumerate(model["tmpls"])}
    return names, templates, {int(key): deck["name"] for key, deck in json.loads(old_decks).items()}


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
        fields = [html.escape(text, quote=False).replace("\n", "<br>") for text in (card.question, card.back, card.why)]
        tags = [card.topic.replace(" ", "_")] if card.topic else []
        # The GUID follows the ID and not the text, so Anki updates an edited card instead of adding it again.
        exported.add_note(genanki.Note(model, fields, tags=tags, guid=f"{deck.id}/{card.id}", due=position))
    out, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as db, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        # Package.write_to_file would leave a temporary file behind.
        genanki.Package(exported).write_to_db(db.cursor(), now, itertools.count(int(now * 1000)))
        db.commit()
        package.writestr("collection.anki2", db.serialize())
        package.writestr("media", "{}")
        package.comment = EXPORT_COMMENT
    return out.getvalue()
