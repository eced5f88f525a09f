"""A model is a folder: its files, `manifest.json` with their hashes, and a card made from that."""

import hashlib
import io
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError
from seogo.text.files import write_atomically

FORMAT = 1
BUNDLED = Path(__file__).parent / "bundled"
MANIFEST = "manifest.json"
CARD = "README.md"


@dataclass(frozen=True)
class Manifest:
    job: str
    method: str
    command: str = ""
    credits: tuple[str, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)
    licence: str = ""
    hashes: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT


@dataclass(frozen=True)
class Model:
    path: Path
    manifest: Manifest

    def read(self, name: str) -> bytes:
        """A file, checked against its hash. Libraries get bytes, as some cannot open Korean paths."""
        try:
            data = (self.path / name).read_bytes()
        except OSError:
            raise _damaged(self.path, name) from None
        if hashlib.sha256(data).hexdigest() != self.manifest.hashes.get(name):
            raise _damaged(self.path, name)
        return data

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        """A file that `pack_arrays` made."""
        return dict(np.load(io.BytesIO(self.read(name)), allow_pickle=False))


def pack_arrays(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def open_model(job: str, path: str | Path | None = None) -> Model:
    """The model in `path`, or the one bundled for `job`."""
    folder = BUNDLED / job if path is None else Path(path)
    if not (folder / MANIFEST).is_file():
        raise SeogoError(
            f"{folder} is not a model: it has no {MANIFEST}. Name a folder that `seogo train` wrote.",
            f"{folder}에 {MANIFEST}이 없어 모델이 아닙니다. `seogo train`이 만든 폴더를 지정하세요.",
        )
    try:
        values = json.loads((folder / MANIFEST).read_bytes())
        if values["format"] > FORMAT:
            raise SeogoError(
                f"{folder} has model format {values['format']}, and this Seogo reads up to {FORMAT}. Upgrade Seogo.",
                f"{folder}의 모델 형식은 {values['format']}인데 {FORMAT}까지만 읽을 수 있습니다. 업그레이드하세요.",
            )
        if _seal(values) != values.pop("seal"):
            raise _damaged(folder, MANIFEST)
        manifest = Manifest(**values | {"credits": tuple(values["credits"])})
    except (OSError, ValueError, TypeError, KeyError):
        raise _damaged(folder, MANIFEST) from None
    if manifest.job != job:
        raise SeogoError(
            f"{folder} is a model for {manifest.job}, not for {job}. Name another folder.",
            f"{folder}은(는) {job} 모델이 아니라 {manifest.job} 모델입니다. 다른 폴더를 지정하세요.",
        )
    return Model(folder, manifest)


def require_model_place(job: str, path: Path) -> None:
    """Refuse, before any training, a place where saving would overwrite something else."""
    if (path / MANIFEST).exists():
        open_model(job, path)
    elif path.is_file() or (path / CARD).exists():
        raise SeogoError(
            f"{path} holds something that a model would overwrite. Choose a new folder.",
            f"{path}에 모델을 저장하면 기존 파일을 덮어쓰게 됩니다. 새 폴더를 고르세요.",
        )


def save_model(path: Path, manifest: Manifest, files: Mapping[str, bytes]) -> Model:
    """Write the files, the card and, last, the manifest."""
    manifest = replace(manifest, hashes={n: hashlib.sha256(data).hexdigest() for n, data in files.items()})
    values = json.loads(json.dumps(asdict(manifest)))
    written = json.dumps(values | {"seal": _seal(values)}, ensure_ascii=False, indent=2) + "\n"
    for name, data in {**files, CARD: _card(manifest).encode(), MANIFEST: written.encode()}.items():
        with write_atomically(path / name) as file:
            file.write(data)
    return Model(path, manifest)


def _seal(values: dict[str, Any]) -> str:
    """A hash of what decides a model's answers. Credits and scores may be edited freely."""
    decisive = [values[key] for key in ("method", "settings", "hashes")]
    return hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()


def _card(manifest: Manifest) -> str:
    scores = [f"- {name}: {json.dumps(value, ensure_ascii=False)}" for name, value in manifest.scores.items()]
    sections = {
        "Training": manifest.command and f"```\n{manifest.command}\n```",
        "Data": "\n".join(f"- {credit}" for credit in manifest.credits),
        "Measured": "\n".join(scores),
        "Licence": manifest.licence,
    }
    title = f"# Seogo model: {manifest.job}, {manifest.method} method\n"
    return title + "".join(f"\n## {name}\n\n{body}\n" for name, body in sections.items() if body)


def _damaged(folder: Path, name: str) -> SeogoError:
    return SeogoError(
        f"The model in {folder} is damaged: {name} is missing or changed. Copy, install or train it again.",
        f"{folder}의 모델이 손상되었습니다. {name}이(가) 없거나 바뀌었습니다. 다시 복사, 설치 또는 학습하세요.",
    )
