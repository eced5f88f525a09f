"""The model of each job, loaded once however many requests want it at the same moment."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock

import seogo
from seogo.errors import SeogoError, require_choice
from seogo.models.folder import MANIFEST, open_model

# A first call loads a job's model and builds its indexes.
_FIRST_CALLS: dict[str, Callable[[Path | None], object]] = {
    "punctuation": lambda model: seogo.punctuate("學而時習之", model=model),
    "hanja": lambda model: seogo.to_hanja("經濟 발전", model=model),
    "dating": lambda model: seogo.date("", model=model),
    "linking": lambda model: seogo.link(["富士"], ["Fuji"], model=model),
    "vocabulary": lambda model: seogo.forecast_vocabulary(top=1, model=model),
}


class Models:
    """Each of `folders` takes the place of the bundled model of its own job."""

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        self._folders = {_job_of(folder): folder for folder in folders}
        self._locks = {job: Lock() for job in _FIRST_CALLS}
        self._loaded: set[str] = set()

    def loaded(self, job: str) -> Path | None:
        """What to pass as the job's `model`."""
        with self._locks[job]:
            if job not in self._loaded:
                _FIRST_CALLS[job](self._folders.get(job))
                self._loaded.add(job)
        return self._folders.get(job)


def _job_of(folder: Path) -> str:
    try:
        job = str(json.loads((folder / MANIFEST).read_bytes())["job"])
    except (OSError, ValueError, TypeError, KeyError):
        raise SeogoError(
            f"{folder} is not a model: it has no readable {MANIFEST}. Name a folder that `seogo train` wrote.",
            f"{folder}의 {MANIFEST}을 읽을 수 없어 모델이 아닙니다. `seogo train`이 만든 폴더를 지정하세요.",
        ) from None
    require_choice("A model's job", job, tuple(_FIRST_CALLS))
    return open_model(job, folder).manifest.job
