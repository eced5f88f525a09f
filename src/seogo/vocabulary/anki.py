"""An Anki deck: a zip that holds a collection in Anki's schema 11, which every Anki and AnkiDroid imports.

It is written here because genanki, the usual library, depends on an LGPL package.
"""

import hashlib
import io
import json
import sqlite3
import time
import zipfile
from contextlib import closing

from seogo.charts import escape
from seogo.vocabulary.forecast import Forecast, percent

# Fixed, so that a later forecast updates a learner's cards and does not double them.
_NOTE_TYPE, _DECK = 1_730_100_001, 1_730_100_002
_FIELDS = ("Word", "Korean", "Example", "Forecast")
_BACK = "{{FrontSide}}<hr id=answer>{{Korean}}<p><small><i>{{Example}}</i></small></p><small>{{Forecast}}</small>"
_SCHEMA = """
create table col (id integer primary key, crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags);
create table notes (id integer primary key, guid, mid, mod, usn, tags, flds, sfld, csum, flags, data);
create table cards (id integer primary key, nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses,
    left, odue, odid, flags, data);
create table revlog (id integer primary key, cid, usn, ease, ivl, lastIvl, factor, time, type);
create table graves (usn, oid, type);
"""


def anki_deck(forecast: Forecast) -> bytes:
    """A card for each word, the likeliest first."""
    now = int(time.time())
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        decks = {n: _deck(n, name) for n, name in ((1, "Default"), (_DECK, "Seogo"))}
        settings = now, now * 1000, now * 1000, json.dumps({_NOTE_TYPE: _note_type()}), json.dumps(decks)
        database.execute("insert into col values (1, ?, ?, ?, 11, 0, 0, 0, '{}', ?, ?, '{}', '{}')", settings)
        for rank, word in enumerate(forecast.words, 1):
            example = f"{word.example.sentence} ({word.example.exam})" if word.example else ""
            fields = word.word, word.korean, example, f"{percent(word.probability)}, {forecast.target}"
            number, checksum = now * 1000 + rank, int(hashlib.sha1(word.word.encode()).hexdigest()[:8], 16)
            note = f"seogo-{word.word}", _NOTE_TYPE, now, f" {word.level} ", "\x1f".join(map(escape, fields))
            database.execute(
                "insert into notes values (?, ?, ?, ?, -1, ?, ?, ?, ?, 0, '')", (number, *note, word.word, checksum)
            )
            database.execute(
                "insert into cards values (?, ?, ?, 0, ?, -1, 0, 0, ?, 0, 0, 0, 0, 0, 0, 0, 0, '')",
                (number, number, _DECK, now, rank),
            )
        database.commit()
        collection = database.serialize()
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return package.getvalue()


def _note_type() -> dict[str, object]:
    field = {"font": "Arial", "size": 20, "rtl": False, "sticky": False, "media": []}
    card = {"name": "Meaning", "ord": 0, "qfmt": "{{Word}}", "afmt": _BACK, "bqfmt": "", "bafmt": "", "did": None}
    return {
        "id": _NOTE_TYPE,
        "name": "Seogo word",
        "flds": [field | {"name": name, "ord": n} for n, name in enumerate(_FIELDS)],
        "tmpls": [card],
        "css": ".card { font: 24px/1.5 sans-serif; text-align: center }",
        "req": [[0, "any", [0]]],
        "did": _DECK,
    } | {"type": 0, "mod": 0, "usn": -1, "sortf": 0, "latexPre": "", "latexPost": "", "tags": [], "vers": []}


def _deck(number: int, name: str) -> dict[str, object]:
    today = {f"{kind}Today": [0, 0] for kind in ("lrn", "new", "rev", "time")}
    return {
        "id": number,
        "name": name,
        "desc": "",
        "conf": 1,
        "dyn": 0,
        "mod": 0,
        "usn": -1,
        "collapsed": False,
        **today,
    }
