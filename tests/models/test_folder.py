import json

import numpy as np
import pytest

from seogo import SeogoError
from seogo.models.folder import BUNDLED, Manifest, open_model, pack_arrays, require_model_place, save_model
from seogo.models.loading import Loader


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "김연구" / "새 폴더"
    manifest = Manifest("dating", "default", "seogo train dating a", ("An archive",), {"bins": 3}, {"mae": 20})
    save_model(path, manifest, {"weights.npz": pack_arrays({"years": np.arange(3)})})
    return path


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_a_model_is_loaded_once_and_again_when_its_folder_is_trained_anew(folder):
    load = Loader("dating", lambda model: model.arrays("weights.npz"))
    assert load(folder) is load(str(folder))
    save_model(folder, Manifest("dating", "default"), {"weights.npz": pack_arrays({"years": np.arange(2)})})
    assert load(folder)["years"].tolist() == [0, 1]


def test_a_model_opens_whole_from_a_korean_path(folder):
    model = open_model("dating", folder)
    assert model.arrays("weights.npz")["years"].tolist() == [0, 1, 2]
    assert model.manifest.credits == ("An archive",)
    assert "- An archive" in (folder / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda folder: (folder / "weights.npz").write_bytes(b"cut short"), "damaged: weights.npz"),
        (lambda folder: (folder / "weights.npz").unlink(), "damaged: weights.npz"),
        (lambda folder: (folder / "manifest.json").write_text("{"), "damaged: manifest.json"),
        (lambda folder: (folder / "manifest.json").write_text("[]"), "damaged: manifest.json"),
        (lambda folder: edit_manifest(folder, settings={}), "damaged: manifest.json"),
        (lambda folder: edit_manifest(folder, format=99, unheard_of=1), "format 99.*Upgrade"),
        (lambda folder: edit_manifest(folder, job="hanja"), "a model for hanja"),
        (lambda folder: (folder / "manifest.json").unlink(), "not a model"),
    ],
)
def test_a_bad_model_is_refused_with_its_cause(folder, damage, words):
    damage(folder)
    with pytest.raises(SeogoError, match=words):
        open_model("dating", folder).read("weights.npz")


def test_training_never_overwrites_what_is_not_its_own(folder, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    require_model_place("dating", folder)
    for job, place in [("hanja", folder), ("dating", tmp_path), ("dating", tmp_path / "README.md")]:
        with pytest.raises(SeogoError):
            require_model_place(job, place)


@pytest.mark.parametrize(
    ("job", "megabytes"), [("punctuation", 20), ("hanja", 20), ("dating", 5), ("linking", 13), ("vocabulary", 2)]
)
def test_a_bundled_model_is_small_credited_and_scored(job, megabytes):
    manifest = open_model(job).manifest
    assert sum(file.stat().st_size for file in (BUNDLED / job).iterdir()) <= megabytes * 10**6
    assert manifest.licence == "CC BY-SA 4.0"
    assert manifest.command and manifest.credits and manifest.scores
