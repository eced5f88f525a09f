"""What the network is given for a batch of windows, in training and in use alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.lexicon import LONGEST, Arcs, Lexicon, Pairs
from seogo.text.scripts import Codes, Positions

Preset = Literal["modern", "historical"]
# A style says how much of a text is in Hanja. After the presets come texts that convert less.
PRESETS: dict[Preset, int] = {"modern": 0, "historical": 1}
STYLES = 6
# The network scores a syllable's most used Hanja one by one. The last slot stands for all the rest.
SLOTS = 56
FEATURES = 14
_STRENGTHS = 6
_WORD_HINTS = (LONGEST + 1) * _STRENGTHS
_GIVEN, _STARTING = STYLES, STYLES + 2
_ENDING = _STARTING + _WORD_HINTS
_GUESSES = _ENDING + _WORD_HINTS


@dataclass(frozen=True)
class Counts:
    """In how many documents of each kind the words of some arcs were seen."""

    historical: Positions
    modern: Positions


@dataclass(frozen=True)
class Features:
    lexicon: Lexicon

    @cached_property
    def slot_pairs(self) -> Pairs:
        """A row for each syllable, with the pair in each slot that stands for a single one. Row 0 is empty."""
        lexicon = self.lexicon
        pairs = np.flatnonzero(lexicon.regular & (lexicon.ranks < SLOTS - 1))
        table = np.zeros((self._rows.max() + 1, SLOTS), dtype=np.uint16)
        table[self._rows[pairs], lexicon.ranks[pairs]] = pairs
        return table

    @cached_property
    def _rows(self) -> Positions:
        return np.cumsum(np.equal(self.lexicon.ranks, 0), dtype=np.int64) - 1

    @cached_property
    def _guess_rows(self) -> Positions:
        """A row of the hint table for each pair's Hanja; the little used share one."""
        lexicon = self.lexicon
        return _GUESSES + np.unique(lexicon.hanja * (lexicon.usage >= 3), return_inverse=True)[1]

    @cached_property
    def word_rows(self) -> Positions:
        return np.where(self.lexicon.embedded, np.cumsum(self.lexicon.embedded), 0)

    @property
    def hint_rows(self) -> int:
        return int(self._guess_rows.max()) + 1

    def rows(self, codes: Codes) -> Positions:
        return self._rows[self.lexicon.first_pairs[codes]]

    def counts(self, arcs: Arcs) -> Counts:
        return Counts(
            *(column[arcs.word].astype(np.int64) for column in (self.lexicon.historical, self.lexicon.modern))
        )

    def inputs(
        self, codes: Codes, given: Pairs, styles: Positions, arcs: Arcs, counts: Counts
    ) -> dict[str, NDArray[Any]]:
        """`codes` are Hangul throughout, a window to a row; `given` has the Hanja that the text wrote.

        Arcs count their positions through all the rows.
        """
        lexicon, words, size = self.lexicon, arcs.word, codes.size
        spellings = lexicon.spellings[words]
        historical, modern, frequency = np.log1p(np.stack([counts.historical, counts.modern, lexicon.frequency[words]]))
        listed, preferred, length = lexicon.listed[words], lexicon.preferred[words], arcs.length
        columns = [historical / 3, modern / 3, frequency / 3, listed / 3, listed > 0, preferred, length > 0]
        columns += [historical == 0, modern == 0, frequency == 0, length == 2, length == 3, length == 4, length / 4]

        # The encoder is told of the likeliest word that starts, ends and lies at each position.
        strength = np.maximum(historical, modern) + 0.3 * frequency + 0.2 * listed + 0.1 * preferred
        order = (strength + 2 * np.minimum(length, 4)).argsort(kind="stable")
        kinds = length * _STRENGTHS + (strength / 1.5).clip(max=_STRENGTHS - 1).astype(np.int64)
        starting, ending, guess = np.zeros((3, size), dtype=np.int64)
        starting[arcs.first[order]], ending[arcs.cells[order, -1]] = kinds[order], kinds[order]
        guess[arcs.cells[order][arcs.inside[order]]] = spellings[order][arcs.inside[order]]
        guess = np.where(given.ravel() > 0, given.ravel(), guess)
        style = np.repeat(styles, codes.shape[1])
        hints = [style, _GIVEN + (given.ravel() > 0), _STARTING + starting, _ENDING + ending, self._guess_rows[guess]]

        rows = self.rows(codes.ravel()) * (given.ravel() == 0)
        places = np.flatnonzero(rows)
        slots = (np.cumsum(rows > 0) - 1)[arcs.cells] * SLOTS + np.minimum(lexicon.ranks[spellings], SLOTS - 1)
        return {
            "codes": codes.astype(np.int64),
            "hints": np.stack(hints, -1).reshape(*codes.shape, -1),
            "places": places,
            "rows": rows[places],
            "firsts": arcs.first,
            "lasts": arcs.cells[:, -1],
            "words": self.word_rows[words],
            "features": np.stack(columns, -1, dtype=np.float32),
            "slots": np.where(arcs.inside, slots + 1, 0),
        }
