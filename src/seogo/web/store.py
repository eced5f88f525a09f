"""Reviewed work, in one SQLite file.

A work keeps its files, the machine's draft, and the person's steps. The draft holds all that its screen shows, so
it opens unchanged under a newer model. Steps are only added or taken off the end, which is undo.
"""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from seogo.errors import SeogoError
from seogo.web.problems import Refused

FILE_NAME = "workbench.sqlite"
# The script at place N takes the schema from version N to N + 1. A change to the form of drafts needs one too.
MIGRATIONS = (
    """
    CREATE TABLE works (id TEXT PRIMARY KEY, job TEXT, title TEXT, options TEXT, drafted TEXT, changed TEXT);
    CREATE TABLE drafts (work TEXT PRIMARY KEY REFERENCES works ON DELETE CASCADE, draft TEXT);
    CREATE TABLE files (
        work TEXT REFERENCES works ON DELETE CASCADE, number INTEGER, name TEXT, data BLOB, PRIMARY KEY (work, number)
    );
    CREATE TABLE steps (
        work TEXT REFERENCES works ON DELETE CASCADE, number INTEGER, changes TEXT, PRIMARY KEY (work, number)
    );
    CREATE TABLE terms (job TEXT, term TEXT, value TEXT, PRIMARY KEY (job, term));
    """,
)

Job = Literal["punctuation", "hanja", "hangul", "dating", "linking", "vocabulary"]
Draft = dict[str, Any]
# A key names a place in the draft, and its value is what the person decided there.
Changes = list[tuple[str, str]]


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Summary:
    """`steps` counts the corrections."""

    id: str
    job: Job
    title: str
    changed: str
    steps: int


@dataclass(frozen=True)
class Work:
    id: str
    job: Job
    title: str
    options: str
    drafted: str
    steps: list[Changes]


class Store:
    """Each call is one transaction, on disk when it returns. Threads and servers may share the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._parsed = lru_cache(maxsize=2)(lambda work, drafted: json.loads(self.draft_json(work)))
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise SeogoError(
                    f"{self.path} was saved by a newer Seogo (schema {version}). Upgrade Seogo.",
                    f"{self.path}은(는) 새 버전이 저장한 파일입니다(스키마 {version}). Seogo를 업그레이드하세요.",
                )
            for statement in "".join(MIGRATIONS[version:]).split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def add(self, job: Job, title: str, options: str, files: Sequence[File], draft: Draft) -> str:
        work, written = secrets.token_hex(8), _json(draft)
        with self._transaction() as db:
            db.execute("INSERT INTO works VALUES (?, ?, ?, ?, ?, ?)", (work, job, title, options, _now(), _now()))
            _fill(db, work, files, written)
        return work

    def redraft(self, work: Work, title: str, files: Sequence[File], draft: Draft) -> str:
        """New files and a new draft, under the same steps."""
        written = _json(draft)
        with self._transaction() as db:
            update = "UPDATE works SET title = ?, drafted = ?, changed = ? WHERE id = ? AND drafted = ?"
            if not db.execute(update, (title, _now(), _now(), work.id, work.drafted)).rowcount:
                raise _changed_elsewhere()
            _fill(db, work.id, files, written)
        return work.id

    def summaries(self) -> list[Summary]:
        query = "SELECT id, job, title, changed, (SELECT count(*) FROM steps WHERE work = id) FROM works"
        with self._transaction() as db:
            return [Summary(*row) for row in db.execute(f"{query} ORDER BY changed DESC")]

    def work(self, work: str) -> Work:
        with self._transaction() as db:
            job, title, options, drafted = _one(db, "SELECT job, title, options, drafted FROM works WHERE id = ?", work)
            steps = db.execute("SELECT changes FROM steps WHERE work = ? ORDER BY number", (work,))
            return Work(work, job, title, options, drafted, [json.loads(changes) for (changes,) in steps])

    def draft_json(self, work: str) -> str:
        with self._transaction() as db:
            return str(_one(db, "SELECT draft FROM drafts WHERE work = ?", work)[0])

    def draft(self, work: Work) -> Draft:
        """Shared between requests: do not change it."""
        draft: Draft = self._parsed(work.id, work.drafted)
        return draft

    def files(self, work: str) -> list[File]:
        with self._transaction() as db:
            rows = db.execute("SELECT name, data FROM files WHERE work = ? ORDER BY number", (work,))
            return [File(*row) for row in rows]

    def delete(self, work: str) -> None:
        with self._transaction() as db:
            _touch(db, work)
            db.execute("DELETE FROM works WHERE id = ?", (work,))
        self._parsed.cache_clear()

    def add_step(self, work: str, number: int, changes: Changes) -> None:
        """`number` counts the steps before it. Sending the latest step again does no harm."""
        with self._transaction() as db:
            count, last = _touch(db, work)
            if number == count:
                db.execute("INSERT INTO steps VALUES (?, ?, ?)", (work, number, _json(changes)))
            elif (number, _json(changes)) != (count - 1, last):
                raise _changed_elsewhere()

    def remove_step(self, work: str, number: int) -> None:
        with self._transaction() as db:
            count, _ = _touch(db, work)
            if number not in (count - 1, count):
                raise _changed_elsewhere()
            db.execute("DELETE FROM steps WHERE work = ? AND number = ?", (work, number))

    def terms(self, job: str) -> dict[str, str]:
        """The personal dictionary."""
        with self._transaction() as db:
            return dict(db.execute("SELECT term, value FROM terms WHERE job = ? ORDER BY term", (job,)))

    def add_term(self, job: str, term: str, value: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO terms VALUES (?, ?, ?)", (job, term, value))

    def remove_term(self, job: str, term: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM terms WHERE job = ? AND term = ?", (job, term))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                # What is deleted leaves no trace in the file, and gives its room back.
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                if not self.path.stat().st_size:
                    db.execute("PRAGMA auto_vacuum = FULL")
                yield db
        except (OSError, sqlite3.DatabaseError) as error:
            raise Refused(
                507,
                f"{self.path} cannot be read or written ({error}). Free some disk space, or name a folder with --data.",
                f"{self.path}을(를) 읽거나 쓸 수 없습니다({error}). 디스크를 비우거나 --data로 폴더를 바꾸세요.",
            ) from error


def _fill(db: sqlite3.Connection, work: str, files: Sequence[File], draft: str) -> None:
    db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?)", (work, draft))
    db.execute("DELETE FROM files WHERE work = ?", (work,))
    db.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", [(work, n, *file) for n, file in enumerate(files)])


def _touch(db: sqlite3.Connection, work: str) -> tuple[int, str | None]:
    """Take the lock for writing. Returns the number of the work's steps, and the last of them."""
    if not db.execute("UPDATE works SET changed = ? WHERE id = ?", (_now(), work)).rowcount:
        raise _missing()
    last = db.execute("SELECT number + 1, changes FROM steps WHERE work = ? ORDER BY number DESC", (work,))
    return last.fetchone() or (0, None)


def _one(db: sqlite3.Connection, query: str, work: str) -> tuple[Any, ...]:
    row: tuple[Any, ...] | None = db.execute(query, (work,)).fetchone()
    if row is None:
        raise _missing()
    return row


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_fields)


def _fields(result: Any) -> dict[str, Any]:
    return {field.name: getattr(result, field.name) for field in fields(result)}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _missing() -> Refused:
    return Refused(
        404, "There is no such document. It may have been deleted.", "문서가 없습니다. 삭제되었을 수 있습니다."
    )


def _changed_elsewhere() -> Refused:
    return Refused(
        409,
        "This document was changed in another window, so this change was not saved. Make it again.",
        "다른 창에서 이 문서를 고쳐서 방금 한 수정은 저장되지 않았습니다. 다시 해 주세요.",
    )
