import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from seogo.hanja.lattice import best_arcs, posteriors
from seogo.hanja.lexicon import Arcs

SIZE = 9
SPANS = st.lists(st.tuples(st.integers(0, SIZE - 2), st.integers(2, 4)).filter(lambda s: sum(s) <= SIZE), max_size=8)


def coverings(spans, position=0):
    """Every way to cover the positions, as the single positions and the arcs' numbers."""
    if position == SIZE:
        return [([], [])]
    found = [([position, *singles], arcs) for singles, arcs in coverings(spans, position + 1)]
    for number, (first, length) in enumerate(spans):
        if first == position:
            found += [(singles, [number, *arcs]) for singles, arcs in coverings(spans, first + length)]
    return found


@given(SPANS, st.integers(0, 1000))
def test_the_lattice_agrees_with_trying_every_covering(spans, seed):
    rng = np.random.default_rng(seed)
    single, scores = rng.normal(size=SIZE), 2 * rng.normal(size=len(spans))
    arcs = Arcs(*np.array(spans, dtype=np.int64).reshape(-1, 2).T, np.arange(len(spans)))
    ways = [(math.exp(single[alone].sum() + scores[used].sum()), alone, used) for alone, used in coverings(spans)]
    total = sum(weight for weight, _, _ in ways)

    alone, together, log_total = posteriors(single, arcs, scores)
    assert math.isclose(log_total, math.log(total), abs_tol=1e-9)
    assert np.allclose(alone, [sum(w for w, singles, _ in ways if n in singles) / total for n in range(SIZE)])
    assert np.allclose(together, [sum(w for w, _, used in ways if n in used) / total for n in range(len(spans))])
    assert best_arcs(single, arcs, scores).tolist() == max(ways)[2]
