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
fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth
eighteenth nineteenth twentieth
"""
NOT_WORDS = """
being doing hey yeah wow nay nope versus peter china
non pre neo trans anti multi semi sub inter micro mid etc com org www don mrs wan gonna wanna
monday tuesday wednesday thursday friday saturday sunday
january february april june july august september october november december
"""
# Words in their own right that look like inflected forms.
OWN_LEMMAS = """
according accounting advertising amazing bacteria beginning blessing boring building conditioning detailed disabled
drawing endangered ending engineering exciting fascinating feeling finding following gathering goods hearing housing
lay living marketing media misunderstanding nursing opera overwhelming packaging parenting privileged rating sales
setting sophisticated stranger thanks timing undertaking warning weed wicked willing writing
"""
LEMMAS = {"bent": "bend", "broke": "break", "closer": "close", "felt": "feel", "rose": "rise", "won": "win",
          "worse": "bad", "worst": "bad", "writings": "writing", "advertize": "advertise", "cooky": "cookie",
          "enrol": "enroll", "fulfil": "fulfill", "grey": "gray", "practise": "practice",
          "dialog": "dialogue"}  # fmt: skip
# The exams spell as Americans do.
BRITISH = {"our$": "or", "ise$": "ize", "isation$": "ization", "yse$": "yze", "tre$": "ter", "fibre": "fiber",
           "(?<=def|off|lic)ence$": "ense", "gramme$": "gram", "dgement$": "dgment", "(?<=vi|av)our": "or"}  # fmt: skip
# The Ministry lists one word of each family. For each ending: the root's part of speech, and how the root may end.
ENDINGS = {
    "ly": ("ADJ", "", "le"), "ally": ("ADJ", ""), "ness": ("ADJ", ""), "er": ("VERB", "e", ""), "ful": ("NOUN", ""),
    "ation": ("VERB", "ate", "e", ""), "ion": ("VERB", "e", ""), "ment": ("VERB", ""), "or": ("VERB", "e", ""),
    "ive": ("VERB", "e", ""), "able": ("VERB", "e", ""), "ility": ("ADJ", "le"), "ity": ("ADJ", "e", ""),
    "ence": ("ADJ", "ent"), "ance": ("ADJ", "ant"), "al": ("NOUN", "e", ""), "ous": ("NOUN", "e", ""),
}  # fmt: skip
# Only these endings leave an elementary word elementary, and not where the meaning has drifted from the root's.
EASY_ENDINGS = ("ly", "ally", "ness", "er", "ful")
OPAQUE = """
hardly lately nearly highly largely shortly fairly readily deadly lively overly presently likeness wellness highness
handful mindful rightful batter bearer carrier carter checker clipper conditioner drawer flyer header homer liner
liver muster rocker lower sweater equator locker
sander skier skinner stoner taper teller waiter
"""
ROOTS = {"beginning": "begin", "building": "build", "feeling": "feel", "life": "live", "living": "live",
         "writing": "write", "sales": "sale", "thanks": "thank", "difference": "different", "difficulty": "difficult",
         "scientist": "science", "artist": "art", "dangerous": "danger", "friendly": "friend", "lucky": "luck",
         "healthy": "health", "sometimes": "time"}  # fmt: skip
# The Ministry's list has no ordinals or common loanwords, though every Korean child knows these.
EVERYDAY = """
first second third okay album banana bus box cake camera card cheese chicken chocolate coffee computer cream cup
dollar email game golf guitar gum hamburger hotel internet jacket juice lemon menu news online orange party pen phone
photo piano pizza radio robot salad sandwich shirt ski smartphone sofa soup sport star taxi team television tennis
ticket tomato truck video violin website bag
"""


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def choose_lemma(form: str, listed: set[str]) -> str | None:
    """simplemma picks well among readings but invents some ("thinke"); lemminflect lists the possible ones."""
    if form in LEMMAS or form in OWN_LEMMAS.split():
        return LEMMAS.get(form, form)
    by_part = lemminflect.getAllLemmas(form)
    readings = [lemma for lemmas in by_part.values() for lemma in lemmas]
    picked = simplemma.lemmatize(form, "en")
    verbs = [verb for verb in by_part.get("VERB", ()) if verb != form]
    if verbs and form.endswith(("ing", "ed")) and (form not in listed or picked != form):
        return max(verbs, key=lambda verb: (verb in listed, verb == picked))
    if picked.lower() in readings:
        return picked.lower()
    if form in listed or form in readings:
        return form
    if readings:
        return readings[0]
    known = len(picked) > 3 and picked.islower() and simplemma.is_known(form, "en")
    return picked if known and picked.isalpha() and picked.isascii() else None


def find_root(lemma: str, levels: dict[str, str]) -> str:
    """The listed word that `lemma` is derived from, if any."""
    for ending, (part_of_speech, *tails) in ENDINGS.items():
        stem = lemma.removesuffix(ending)
        if stem == lemma or len(stem) < 3 or lemma in OPAQUE.split():
            continue
        for base in [*(stem + tail for tail in tails), re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]:
            if base in lemminflect.getAllLemmas(base).get(part_of_speech, ()):
                root = base if base in levels else find_root(base, levels)
                if root and (ending in EASY_ENDINGS or levels[root] != "elementary"):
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
    for pattern, spelling in BRITISH.items():
        for lemma in [lemma for lemma in forms if len(lemma) > 4 and re.search(pattern, lemma)]:
            american = re.sub(pattern, spelling, lemma)
            if american in forms and frequencies.get(american, 0) > frequencies.get(lemma, 0) / 2:
                forms[american] += forms.pop(lemma)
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
                level=levels.get(root or lemma, "everyday" if lemma in EVERYDAY.split() else ""),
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
