"""A catalogue indexed once, to which any number of others are then linked."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from seogo.errors import SeogoError
from seogo.linking.decisions import decide
from seogo.linking.model import Knowledge
from seogo.linking.paper import PaperModel, PaperRanker
from seogo.linking.ranking import Ranker, Ranking, is_flipped
from seogo.linking.records import Catalogue, Record
from seogo.linking.results import Link, Linkage
from seogo.linking.shortlist import LENGTH, Shortlister
from seogo.linking.side import Side, gather
from seogo.models.folder import Model
from seogo.models.loading import Loader
from seogo.text.revision import Progress, stretch

MOST_CANDIDATES = 100
ASSIGNED_AMONG = 30


def _build(model: Model) -> Knowledge | PaperModel:
    return PaperModel.load(model) if model.manifest.method == "paper" else Knowledge.load(model)


load = Loader("linking", _build)


class Linker:
    """The right-hand catalogue. It keeps its indexes, so later calls are quick, and threads may share it."""

    def __init__(self, catalogue: Catalogue, model: str | Path | None = None) -> None:
        self.catalogue = catalogue
        self._model = loaded = load(model)
        self._side, self._rows = gather(catalogue.records)
        self._ranker = Ranker(self._side, loaded) if isinstance(loaded, Knowledge) else PaperRanker(loaded, self._side)

    def link(
        self, left: Catalogue, *, top: int = 5, one_to_one: bool = False, progress: Progress | None = None
    ) -> Linkage:
        """Link a whole catalogue, whose records compete for the candidates. `progress` may raise to cancel."""
        report = progress or _quiet
        side, rows = self._gather(left.records, top)
        count = max(top, ASSIGNED_AMONG if one_to_one else 0)
        ranking = self._ranker.rank(side, count, stretch(report, 0, 0.9)) if self._can_rank(side) else _nothing(side)
        report(0.9)
        links = decide(ranking, left.records, self.catalogue.records, rows, self._rows, top, one_to_one)
        report(1)
        return Linkage(links, left.columns, self.catalogue.columns)

    def search(self, query: Record, *, top: int = 5) -> Link:
        """Link one record. The first call prepares the index; an eastern one for English queries takes longest."""
        side, rows = self._gather([query], top)
        ranker, right_rows = self._ranker, self._rows
        if isinstance(ranker, Ranker) and side.works and is_flipped(side, self._side) and len(right_rows) > LENGTH:
            chosen = self._shortlister.shortlist(side, top).tolist()
            ranker = Ranker(Side([self._side.works[n] for n in chosen]), ranker.knowledge, len(right_rows))
            right_rows = [right_rows[n] for n in chosen]
        ranking = ranker.rank(side, top, _quiet) if self._can_rank(side) else _nothing(side)
        return decide(ranking, [query], self.catalogue.records, rows, right_rows, top, False)[0]

    @cached_property
    def _shortlister(self) -> Shortlister:
        assert isinstance(self._model, Knowledge)
        return Shortlister(self._side, self._model)

    def _can_rank(self, side: Side) -> bool:
        return bool(side.works and self._side.works)

    @staticmethod
    def _gather(records: Sequence[Record], top: int) -> tuple[Side, list[list[int]]]:
        if not 1 <= top <= MOST_CANDIDATES:
            raise SeogoError(
                f"top cannot be {top}. Ask for 1 to {MOST_CANDIDATES} candidates.",
                f"top에 {top}을(를) 쓸 수 없습니다. 후보는 1개에서 {MOST_CANDIDATES}개까지 볼 수 있습니다.",
            )
        return gather(records)


def _quiet(done: float) -> None:
    """Report nothing."""


def _nothing(side: Side) -> Ranking:
    shape = (len(side.works), 0)
    return Ranking(np.zeros(shape, np.int64), np.zeros(shape, np.float32), np.zeros(shape, bool), lambda *cells: [])
