"""A Hanja model's parts, each loaded when it is first needed."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from seogo.hanja.lexicon import Lexicon
from seogo.hanja.reader import Reader
from seogo.models.folder import Model
from seogo.models.loading import Loader

if TYPE_CHECKING:
    from seogo.hanja.converter import Converter


@dataclass(frozen=True)
class HanjaModel:
    folder: Model
    lexicon: Lexicon

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.lexicon)

    @cached_property
    def converter(self) -> "Converter":
        from seogo.hanja.converter import Converter
        from seogo.hanja.cross_encoder import TOKENIZER, CrossEncoder, load_tokenizer
        from seogo.hanja.features import Features
        from seogo.hanja.scoring import LatticeScorer
        from seogo.hanja.topics import TOPICS
        from seogo.models.network import open_network

        session, manifest = open_network(self.folder), self.folder.manifest
        if manifest.method == "paper":
            return Converter(
                self.lexicon, CrossEncoder(session, load_tokenizer(self.folder.read(TOKENIZER)), self.lexicon)
            )
        topics, caution = self.folder.arrays(TOPICS)["vectors"], manifest.settings["caution"]
        return Converter(self.lexicon, LatticeScorer(session, Features(self.lexicon), topics, caution))


load = Loader("hanja", lambda folder: HanjaModel(folder, Lexicon.of(folder)))
