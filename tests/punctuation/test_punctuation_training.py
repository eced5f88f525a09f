import json
import random
import re

import numpy as np
import pytest

import seogo
from seogo.documents import Reading
from seogo.models.folder import open_model
from seogo.punctuation import marks
from seogo.punctuation.editions import read_editions
from seogo.text.variants import fold
from seogo.training.punctuation.corpus import gather
from seogo.training.punctuation.verse import with_poems
from seogo.training.run import Run


def invented(lines):
    """A language whose rule no bundled model knows: a comma after 甲, and a full stop at the end."""
    rng = random.Random(0)
    return "\n".join("".join(rng.choices(["甲, ", "乙", "丙", "丁"], k=9)) + "戊。" for _ in range(lines))


def test_the_paper_s_records_are_read_as_punctuated_text(tmp_path):
    record = {"c": "見論語曰可", "l": [[5], [], [0, 6], [], [1]], "n": 5}
    (tmp_path / "paper.jsonl").write_text(json.dumps(record))
    assert [edition.text for edition in read_editions([tmp_path], Reading())] == ["見《論語》,曰可。"]


def test_a_mark_that_a_collection_never_uses_is_left_open_if_another_teaches_it():
    commas, full = "啓曰, 可乎, 知道。", "啓曰: 可乎? 然, 可。 《論語》。"
    both, alone = gather([commas, full]), gather([commas])
    assert (both.meanings[both.stops == marks.COMMA] >> marks.PERIOD & 1).tolist() == [1, 1, 0]
    assert not both.knows_titles[: len(alone.codes)].any()
    assert (alone.meanings == 1 << alone.stops).all()
    assert alone.knows_titles.all()
    assert not gather([commas], going_on=True).knows_titles.any()


def test_imitation_poems_are_made_of_a_corpus_s_verse_and_keep_its_metre():
    poem = "雨歇長堤草色多, 送君南浦動悲歌。大同江水何時盡, 別淚年年添綠波。"
    corpus = gather([f"{invented(300)}\n詩曰: {poem}傳曰知道。"])
    added = with_poems(corpus, 0).select(slice(len(corpus.codes), None))
    text = "".join(chr(code) + marks.STOPS[stop] for code, stop in zip(added.codes, added.stops, strict=True))
    couplets = re.findall("(?<![^\n:。])(\\w{7}),(\\w{7})。", text)
    lines, originals = {line for couplet in couplets for line in couplet}, re.findall("\\w{7}", fold(poem))
    assert len(lines) > len(originals)
    assert all(any(line[n] == original[n] for original in originals) for line in lines for n in range(7))
    assert not set(re.sub("\\w{7},\\w{7}。", "", text)) - set("\n甲乙丙丁戊詩曰傳知道,:。")


def test_a_corpus_without_verse_gets_no_poems():
    corpus = gather(["以其事言之於上, 上曰此其所以也。" * 50])
    assert with_poems(corpus, 0).fingerprint == corpus.fingerprint


def test_unpunctuated_text_is_refused():
    with pytest.raises(seogo.SeogoError, match="no punctuated"):
        gather(["傳曰知道", "한글"])


@pytest.mark.train
def test_the_command_learns_a_rule(seogo, tmp_path):
    (tmp_path / "texts.txt").write_text(invented(40), "utf-8")
    seogo(
        "train",
        "punctuation",
        tmp_path / "texts.txt",
        "-o",
        tmp_path / "model",
        "--credit",
        "An archive",
        "--blocks",
        "CAR",
    )
    assert open_model("punctuation", tmp_path / "model").manifest.settings["shape"]["blocks"] == "CAR"
    assert (
        seogo("punctuate", "--text", "乙甲丙丁甲乙戊", "--model", tmp_path / "model").stdout == "乙甲, 丙丁甲, 乙戊。\n"
    )
    assert sorted(file.name for file in (tmp_path / "model").iterdir()) == [
        "README.md",
        "manifest.json",
        "network.onnx",
    ]
    card = (tmp_path / "model" / "README.md").read_text("utf-8")
    assert "An archive" in card
    assert str(tmp_path) not in card


@pytest.mark.train
def test_an_interrupted_run_resumes_and_only_on_the_same_texts(tmp_path, monkeypatch):
    from seogo.training import loop
    from seogo.training.punctuation import recipe

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    notes = []

    def interrupt(done, note):
        if note.startswith("batch 3,"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        recipe.train([invented(5)], Run(tmp_path, progress=interrupt))
    monkeypatch.undo()
    with pytest.raises(seogo.SeogoError, match="other texts"):
        recipe.train([invented(6)], Run(tmp_path))
    recipe.train([invented(5)], Run(tmp_path, progress=lambda done, note: notes.append(note)))
    assert notes[0].startswith("batch 3,")


@pytest.mark.train
def test_the_bundled_model_survives_the_way_back_to_torch():
    import torch

    from seogo.models.network import NETWORK, open_network
    from seogo.training.encoder import Shape
    from seogo.training.export import restore
    from seogo.training.punctuation.network import Punctuator

    model = open_model("punctuation")
    network = Punctuator(Shape(**model.manifest.settings["shape"])).eval()
    restore(network, model.read(NETWORK))
    marked = marks.read_marks("上御經筵講大學衍義謂侍臣曰孔子云爲政以德此言何如對曰誠然矣")
    inputs = {
        "codes": marked.codes[None].astype(np.int64),
        "hints": marked.hints(np.arange(len(marked.codes))[None]).astype(np.int64),
    }
    in_torch = network(*map(torch.tensor, inputs.values())).detach().numpy()
    assert np.abs(in_torch - open_network(model).run(None, inputs)[0]).max() < 1e-4


@pytest.mark.train
def test_going_on_from_the_bundled_model_keeps_what_it_knew(tmp_path):
    from seogo.training.punctuation import recipe

    bundled = open_model("punctuation")
    model = recipe.train([invented(40)], Run(tmp_path, start_from=bundled.path))
    assert seogo.punctuate("乙甲丙丁甲乙戊", model=tmp_path).result == "乙甲, 丙丁甲, 乙戊。"
    assert seogo.punctuate("論語曰學而時習之", model=tmp_path).result.startswith("《論語》曰")
    assert model.manifest.credits == bundled.manifest.credits


@pytest.mark.train
def test_the_paper_s_method_exports_what_it_computes(tiny_encoder, tmp_path):
    import torch

    from seogo.models.network import NETWORK, open_network
    from seogo.training import pretrained
    from seogo.training.export import restore
    from seogo.training.punctuation import paper, recipe

    first = recipe.train_paper([invented(40)], Run(tmp_path / "a"), tiny_encoder, batch=8)
    model = recipe.train_paper([invented(40)], Run(tmp_path / "b", start_from=first.path), "", batch=16)
    network = paper.PaperPunctuator(pretrained.empty_encoder(model.manifest.settings["encoder"])).eval()
    restore(network, model.read(NETWORK))
    codes = np.array([[10, *map(ord, "乙甲丙丁甲乙戊丁丁"), 10, 0, 0]] * 3)
    in_torch = network(torch.tensor(codes), None).detach().numpy()
    assert network.head.out_features == 7
    assert np.abs(in_torch - open_network(model).run(None, {"codes": codes})[0]).max() < 1e-4
    assert all(edit.start == edit.end for edit in seogo.punctuate("乙甲丙丁" * 300, model=model.path).edits)
