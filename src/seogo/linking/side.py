"""One catalogue as arrays. Records that say the same are one work, and each distinct text is read once."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import TypeVar

import numpy as np
from scipy import sparse

from seogo.linking.artists import Artists, is_qualified
from seogo.linking.dates import years
from seogo.linking.network import Ints
from seogo.linking.records import Record
from seogo.linking.words import is_eastern, words
from seogo.linking.works import Work, parse_work

SERIES_SHARE = 0.6
_ASIDE = re.compile(r"\([^()]*\)")

Key = TypeVar("Key", bound=Hashable)


def numbered(keys: Iterable[Key]) -> tuple[list[Key], Ints]:
    """The distinct keys in order of appearance, and the number of each key among them."""
    numbers: dict[Key, int] = {}
    places = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)
    return list(numbers), places


class Side:
    def __init__(self, works: Sequence[Work]) -> None:
        self.works = works
        texts = ((w.title, w.whole, w.series, _ASIDE.sub("", w.series).strip() or w.series) for w in works)
        self.texts, places = numbered(chain.from_iterable(texts))
        self.titles, self.wholes, self.series, self.bare_series = places.reshape(-1, 4).T
        """Numbers of texts. `wholes` are titles with their series, and `bare_series` lack an edition's nickname."""
        self.is_whole = np.ones(len(self.texts), bool)
        self.is_whole[self.titles] = self.is_whole[self.series] = False
        self.has_series = np.array([bool(work.series) for work in works], bool)
        self.numbers = np.array([work.number for work in works], np.int64)
        self.artist_texts, self.artists = numbered(work.artist for work in works)
        self.qualified = np.array([is_qualified(artist) for artist in self.artist_texts], bool)[self.artists]
        dates, places = numbered(work.date for work in works)
        spans = np.array([years(date) or (np.nan, np.nan) for date in dates], np.float32).reshape(-1, 2)
        self.first_years, self.last_years = spans[places].T
        self.eastern = sum(is_eastern(work.title) for work in works) / max(1, len(works))

    def by_work(self, texts: sparse.csr_array) -> sparse.csr_array:
        """From a row for each text to a row for each work, for retrieval."""
        return (texts[self.titles] + SERIES_SHARE * texts[self.series]).tocsr()

    @cached_property
    def names(self) -> Artists:
        return Artists(self.artist_texts)

    @cached_property
    def terms(self) -> list[tuple[str, ...]]:
        """For each text, its characters and terms in a fixed order."""
        return [tuple(sorted(unit for word in words(text) for unit in word.units)) for text in self.texts]

    @cached_property
    def designs(self) -> Ints:
        """Works with the same words in title and series, by one artist, are impressions of one design."""
        wording = numbered(self.terms)[1]
        traits = zip(wording[self.wholes].tolist(), self.numbers.tolist(), self.artists.tolist(), strict=True)
        return numbered(traits)[1]


def gather(records: Sequence[Record]) -> tuple[Side, list[list[int]]]:
    """The works that have a title, and the rows of each."""
    eastern = 2 * sum(is_eastern(record.title.split("|")[-1]) for record in records) > len(records)
    parse = lru_cache(maxsize=None)(lambda *cells: parse_work(Record("", *cells), eastern))
    rows: dict[Work, list[int]] = {}
    for row, record in enumerate(records):
        work = parse(record.title, record.series, record.artist, record.date, record.number)
        if any(letter.isalnum() for letter in work.title):
            rows.setdefault(work, []).append(row)
    return Side(list(rows)), list(rows.values())
