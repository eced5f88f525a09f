"""Which eastern words stand for which English terms, by expectation-maximisation from the dictionaries' senses."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from seogo.linking.dictionary import LEVELS, Dictionary
from seogo.linking.experience import LONGEST_LEARNT, Experience, Tally
from seogo.linking.pairs import Pair
from seogo.linking.words import target_words, words

ROUNDS = 6
UNEXPLAINED, UNHEARD_OF = 0.01, 0.002
WORTH_KEEPING = 0.12


def learn_correspondences(pairs: Sequence[Pair], dictionary: Dictionary) -> Experience:
    sources = _eastern_words(pairs, dictionary)
    targets = [[word.term for word in target_words(pair.right.title) if not word.eastern] for pair in pairs]
    titles = Counter(word for found in (*sources, *targets) for word in found)
    languages: Tally = {}
    for pair, found in zip(pairs, sources, strict=True):
        for character in found if pair.language in ("ja", "zh") else ():
            if len(character) == 1:
                languages.setdefault(character, [0, 0])[pair.language == "zh"] += 1
    counts: Tally = {word: [count] for word, count in titles.items()}
    return Experience(counts | {"": [len(pairs)]}, _align(sources, targets, titles, dictionary), {}, languages)


def _eastern_words(pairs: Sequence[Pair], dictionary: Dictionary) -> list[list[str]]:
    """The headwords of each title, and short strings that stand alone or recur among varied neighbours."""
    found: list[set[str]] = []
    before, after = defaultdict(set), defaultdict(set)
    runs = set()
    for number, pair in enumerate(pairs):
        found.append(set())
        for run in (word.term for word in words(pair.left.title) if word.eastern):
            runs.add(run)
            for start in range(len(run)):
                for end in range(start + 1, min(start + LONGEST_LEARNT, len(run)) + 1):
                    found[-1].add(string := run[start:end])
                    before[string].add(run[start - 1 : start] or str(number))
                    after[string].add(run[end : end + 1] or str(number))
    kept = {word for word in before if word in dictionary or min(len(before[word]), len(after[word])) > 1}
    kept |= runs
    return [sorted(strings & kept) for strings in found]


def _align(
    sources: list[list[str]], targets: list[list[str]], titles: Counter[str], dictionary: Dictionary
) -> dict[str, Tally]:
    couples: dict[tuple[str, str], int] = {}
    slots = [(found, term) for found, terms in zip(sources, targets, strict=True) for term in terms]
    cells = np.array([couples.setdefault((word, term), len(couples)) for found, term in slots for word in found], int)
    owners = np.repeat(np.arange(len(slots)), [len(found) for found, _ in slots])
    senses = {word: _senses(word, dictionary) for word in titles}
    prior = np.array([senses[word].get(term, 0) for word, term in couples])
    seen, met = np.array([titles[word] for word, _ in couples]), np.bincount(cells, minlength=len(couples))
    unheard = np.array([UNHEARD_OF * len(word) ** 2 for word, _ in couples])
    # Each pair is left out of its own estimate, or a rare word would claim every term that it met once.
    shares = np.zeros(len(cells))
    aligned = np.zeros(len(couples))
    for _ in range(ROUNDS):
        rates = (aligned[cells] - shares + (prior + unheard)[cells]) / (seen[cells] + 1)
        shares = rates / (np.bincount(owners, rates)[owners] + UNEXPLAINED)
        aligned[:] = np.bincount(cells, shares, len(couples))
    translations: dict[str, Tally] = {}
    for (word, term), number in couples.items():
        if aligned[number] > WORTH_KEEPING + seen[number] / 500 or prior[number]:
            translations.setdefault(word, {})[term] = [round(float(aligned[number]), 2), int(met[number])]
    return translations


def _senses(word: str, dictionary: Dictionary) -> dict[str, float]:
    ranks, senses = dictionary.senses(word)
    weighted = sorted(zip((senses & LEVELS).tolist(), ranks.tolist(), strict=True))
    return {dictionary.terms[rank]: level / LEVELS for level, rank in weighted}
