"""The default model's parts, and their files."""

from dataclasses import dataclass
from typing import Self

from seogo.linking.dictionary import HEADWORDS, READINGS, SENSES, Dictionary
from seogo.linking.experience import EXPERIENCE, Experience
from seogo.linking.network import Network
from seogo.models.folder import Model, pack_arrays

NETWORKS = "networks.npz"
_NAMES = ("link", "pair", "decision")


@dataclass(frozen=True)
class Knowledge:
    dictionary: Dictionary
    experience: Experience
    link: Network
    """Weighs a proposal: will a true counterpart have this term?"""
    pair: Network
    """Scores two aligned titles."""
    decision: Network
    """Turns scores and their competition into a probability."""

    @classmethod
    def load(cls, model: Model) -> Self:
        arrays = model.arrays(NETWORKS)
        networks = (Network.from_arrays(name, arrays) for name in _NAMES)
        return cls(load_dictionary(model), Experience.from_bytes(model.read(EXPERIENCE)), *networks)

    def learnt_files(self) -> dict[str, bytes]:
        arrays = {key: array for name in _NAMES for key, array in getattr(self, name).arrays(name).items()}
        return {NETWORKS: pack_arrays(arrays), EXPERIENCE: self.experience.to_bytes()}


def load_dictionary(model: Model) -> Dictionary:
    return Dictionary(model.read(HEADWORDS), model.read(READINGS), model.arrays(SENSES))
