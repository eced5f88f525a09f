"""Compile the English lexicon that vocabulary models carry. It takes no statistic from any exam.

    python scripts/build_lexicon.py RESOURCES FOLDER

FOLDER becomes a model with no exams, for `seogo train vocabulary --from FOLDER`.
Needs the train extra and PyPI's `lemminflect`, `simplemma` and `wordfreq`.
RESOURCES holds moe_2015_basic_3000.csv (word, variants,
level), ngsl_nawl.csv (word, list) and glossary_en_ko.csv (word, korean, source).
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

import lemminflect
import numpy as np
import simplemma
import torch
import transformers
import wordfreq
from numpy.typing import NDArray

from seogo.models.folder import Manifest, save_model
from seogo.vocabulary.lexicon import Entry, pack_lexicon

GLOSSES = Path(__file__).with_name("lexicon_glosses.txt")
LEAST_FREQUENCY = 1.3
ENCODER, AXES = "sentence-transformers/all-MiniLM-L6-v2", 8
CREDITS = (
    "Levels: the 2015 basic word list of the Ministry of Education, Republic of Korea",
    "NGSL and NAWL: Browne, Culligan and Phillips; CC BY-SA 4.0",
    "General frequency: wordfreq, by Robyn Speer; data CC BY-SA 4.0",
    "Lemmas: LemmInflect and simplemma; MIT",
    f"Axes of meaning: {ENCODER}; Apache-2.0",
    "Korean equivalents: model-written for the common words; otherwise Wiktionary and cc-kedict, CC BY-SA 3.0",
)

FUNCTION_WORDS = """
a an the this that these those each every either neither both all any some no none another other such same few many
much more most less least several
i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it its itself we us our
ours ourselves they them their theirs themselves oneself someone somebody something anyone anybody anything everyone
everybody everything nobody nothing
who whom whose what which when where why how whoever whatever whichever whenever wherever
be have do can cannot could may might must shall should will would ought not yes
and or but nor so yet if unless because although though while whilst whereas whether than as since until till once
about above across after against along among amongst around at before behind below beneath beside besides between
beyond by despite down during except for from in inside into near of off on onto out outside over per through
throughout to toward towards under unlike up upon via with within without
there here then thus too very also just only
zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion
"""
NOT_WORDS = """
being doing non pre neo trans anti multi semi sub inter micro mid etc com org www don mrs wan gonna wanna
monday tuesday wednesday thursday friday saturday sunday
january february april june july august september october november december
"""
# Where the lemmatisers give a word that a learner would not look up.
OWN_LEMMAS = (
    "according bacteria disabled endangered goods lay media opera sales sophisticated stranger thanks weed wicked"
)
LEMMAS = {"worse": "bad", "worst": "bad", "felt": "feel", "broke": "break", "sitting": "sit", "closer": "close",
          "won": "win", "bent": "bend", "buying": "buy"}  # fmt: skip
# A word with one of these endings takes its root's level, unless the meaning does not follow from the root's.
ENDINGS = {"ly": "ADJ", "ness": "ADJ", "er": "VERB", "ful": "NOUN"}
OPAQUE = """
hardly lately nearly highly largely shortly fairly readily deadly lively overly presently likeness wellness highness
handful mindful rightful batter bearer carrier carter checker clipper conditioner drawer flyer header homer liner
liver muster rocker sander skier skinner stoner taper teller waiter
"""
ROOTS = {"beginning": "begin", "building": "build", "feeling": "feel", "living": "live", "writing": "write"}


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def choose_lemma(form: str, listed: set[str]) -> str | None:
    """simplemma picks well among readings but invents some ("thinke"); lemminflect lists the possible ones."""
    if form in LEMMAS or form in OWN_LEMMAS.split():
        return LEMMAS.get(form, form)
    readings = [lemma for lemmas in lemminflect.getAllLemmas(form).values() for lemma in lemmas]
    picked = simplemma.lemmatize(form, "en")
    if picked.lower() in readings:
        return picked.lower()
    if form in listed or form in readings:
        return form
    if readings:
        return readings[0]
    known = len(picked) > 3 and picked.islower() and simplemma.is_known(form, "en")
    return picked if known and picked.isalpha() and picked.isascii() else None


def find_root(lemma: str, levels: dict[str, str]) -> str:
    for ending, part_of_speech in ENDINGS.items():
        stem = lemma.removesuffix(ending)
        if stem == lemma or len(stem) < 3 or lemma in OPAQUE.split():
            continue
        roots = [stem + "e", stem] if ending[0] in "ei" else [stem]
        roots += [re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]
        roots += [stem + "le", stem.removesuffix("al")] if ending == "ly" else []
        for root in roots:
            if root in levels and root in lemminflect.getAllLemmas(root).get(part_of_speech, ()):
                return root
    return ""


def read_glosses(path: Path) -> dict[str, str]:
    """Up to three equivalents, those that most senses and sources agree on first. Seogo's own list wins."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for row in read_rows(path):
        for place, korean in enumerate(re.sub(r"\([^)]*\)", "", row["korean"]).split(",")):
            if re.fullmatch("[가-힣 ]+", korean := korean.strip()) and not korean.endswith(("어요", "아요", "니다")):
                votes[row["word"]][korean] += (3 if row["source"] == "wiktionary" else 2) if place == 0 else 1
    glosses = {word: ", ".join(korean for korean, _ in found.most_common(3)) for word, found in votes.items()}
    lines = GLOSSES.read_text(encoding="utf-8").splitlines()
    return glosses | dict(line.split(" ", 1) for line in lines if not line.startswith("#"))


def place_meanings(words: list[str]) -> NDArray[np.float64]:
    """The first principal components of the words' embeddings."""
    tokenizer, encoder = (
        transformers.AutoTokenizer.from_pretrained(ENCODER),
        transformers.AutoModel.from_pretrained(ENCODER),
    )
    vectors = torch.zeros(len(words), encoder.config.hidden_size)
    by_length = torch.tensor([len(tokens) for tokens in tokenizer(words).input_ids]).argsort(stable=True)
    with torch.no_grad():
        for batch in by_length.split(256):
            tokens = tokenizer([words[n] for n in batch], padding=True, return_tensors="pt")
            summed = (encoder(**tokens).last_hidden_state * tokens.attention_mask[..., None]).sum(1)
            vectors[batch] = torch.nn.functional.normalize(summed)
    components = np.linalg.svd((vectors - vectors.mean(0)).numpy(), full_matrices=False).U
    return components[:, :AXES] * len(words) ** 0.5


def main(resources: Path, output: Path) -> None:
    ministry = read_rows(resources / "moe_2015_basic_3000.csv")
    levels = {word: row["level"] for row in ministry for word in [*row["variants"].split("|"), row["word"]]}
    lists = {row["word"]: row["list"] for row in reversed(read_rows(resources / "ngsl_nawl.csv"))}
    listed, left_out = {*levels, *lists}, {*FUNCTION_WORDS.split(), *NOT_WORDS.split()}
    frequencies = wordfreq.get_frequency_dict("en")
    forms = defaultdict(list)
    for form in sorted({*frequencies, *listed} - left_out):
        if re.fullmatch("[a-z]{2,}", form) and (form in listed or frequencies[form] > 10 ** (LEAST_FREQUENCY - 9)):
            lemma = choose_lemma(form, listed)
            if lemma and lemma not in left_out and (len(lemma) > 2 or lemma in ("go", "ad")):
                forms[lemma].append(form)
    owners = {form: lemma for lemma, found in forms.items() for form in found}
    glosses, entries, zipfs = read_glosses(resources / "glossary_en_ko.csv"), [], []
    # "Meeting" may be a noun or a verb and goes with "meet", so "meetings" has to go there too.
    for lemma in [lemma for lemma in forms if lemma.endswith("ing") and owners.get(lemma, lemma) != lemma]:
        forms[owners[lemma]] += forms.pop(lemma)
    for lemma, found in sorted(forms.items()):
        zipf = wordfreq.freq_to_zipf(sum(frequencies.get(form, 1e-9) for form in found))
        common = lemma in listed or bool(lemminflect.getAllLemmas(lemma))
        if zipf < (1.7 if common else 2.3) and lemma not in listed:
            continue
        root = "" if lemma in levels else ROOTS.get(lemma) or find_root(lemma, levels)
        zipfs.append(round(zipf, 1))
        entries.append(
            Entry(
                lemma=lemma,
                forms=" ".join(form for form in found if form != lemma),
                word_list=lists.get(lemma, ""),
                level=levels.get(root or lemma, ""),
                root=root,
                name_like="" if common else "1",
                korean=glosses.get(lemma, ""),
            )
        )
    placed = [n for n, e in enumerate(entries) if e.word_list or e.level or (zipfs[n] >= 2.8 and not e.name_like)]
    meaning = np.zeros((len(entries), AXES))
    meaning[placed] = place_meanings([entries[n].lemma for n in placed])
    manifest = Manifest(
        "vocabulary", "default", credits=CREDITS, settings={"lexicon_credits": CREDITS}, licence="CC BY-SA 4.0"
    )
    save_model(output, manifest, pack_lexicon(entries, np.array(zipfs), meaning))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
