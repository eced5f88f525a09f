import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from seogo.text.windows import cut


@given(st.lists(st.integers(0, 300), max_size=6), st.integers(20, 64), st.integers(0, 10))
def test_every_token_of_a_passage_is_answered_for_once(lengths, size, overlap):
    boundaries = np.cumsum([0, *(length + 1 for length in lengths)])
    windows = cut(boundaries, size, overlap)
    answered = []
    for group in windows.groups(100):
        index, real, answers = windows.spread(group)
        assert real.sum(1).max() <= size
        assert not (answers & ~real).any()
        answered += index[answers].tolist()
    wanted = [
        start + n for start, length in zip(boundaries, lengths, strict=False) if length for n in range(length + 1)
    ]
    assert sorted(answered) == wanted
