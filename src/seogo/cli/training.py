"""What the `train` commands share."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from seogo.cli.console import progress_bar, say
from seogo.errors import Message, SeogoError
from seogo.training.run import Run


@contextmanager
def training_run(
    job: str,
    output: Path,
    *,
    minutes: float = 30.0,
    start_from: str | None = None,
    device: str = "auto",
    seed: int = 0,
    credits: list[str] | None = None,
    blocks: str | None = None,
) -> Iterator[Run]:
    """The run that a recipe needs. Import the recipe inside the block, as it may lack its libraries."""
    from seogo.models.folder import BUNDLED, require_model_place

    require_model_place(job, output)
    source = BUNDLED / job if start_from == "bundled" else Path(start_from) if start_from else None
    # A model's card is shared with others, so it names files without the folders that held them.
    words = [Path(word).name if Path(word).is_absolute() else word for word in _without_credits(sys.argv[1:])]
    command = shlex.join(["seogo", *words])
    try:
        with progress_bar("Training") as report:
            yield Run(output, minutes, source, device, seed, command, tuple(credits or ()), report, blocks)
    except ModuleNotFoundError as error:
        raise SeogoError(
            f'Training needs {error.name}. In Seogo\'s folder, run: pip install ".[train]"',
            f'학습에는 {error.name}이(가) 필요합니다. Seogo 폴더에서 pip install ".[train]"을 실행하세요.',
        ) from error
    say(
        Message(f"The model is in {output}. Use it with --model.", f"모델을 {output}에 저장했습니다. --model로 쓰세요.")
    )


def _without_credits(words: list[str]) -> list[str]:
    return [word for before, word in zip(["", *words], words, strict=False) if "--credit" not in (before, word)]
