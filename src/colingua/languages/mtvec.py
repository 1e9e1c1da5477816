"""Language vectors learned by a translation model (Malaviya et al. 2017)."""

import hashlib
import io
from collections.abc import Sequence

import numpy as np

from colingua.errors import InputError
from colingua.languages.codes import macrolanguage_of
from colingua.languages.lang2vec_files import data_file

DIMENSIONS = 512
_SHA256 = "c4291e75e50312e631cc97fe547e2622e010c45d69ae0dee44155ddd881ea23b"
_STANDARD_VARIETY = {"ara": "arb", "fas": "pes", "mon": "khk", "nor": "nob", "swa": "swh"}


def vectors(languages: Sequence[str]) -> np.ndarray:
    """One row per language, NaN where the model has none."""
    # The model translated into English, which therefore has no vector and is put at the origin.
    known = _load() | {"eng": np.zeros(DIMENSIONS)}

    def vector(language: str) -> np.ndarray:
        codes = (language, _STANDARD_VARIETY.get(language), macrolanguage_of(language))
        return next((known[code] for code in codes if code in known), np.full(DIMENSIONS, np.nan))

    return np.array([vector(language) for language in languages], dtype=float)


def _load() -> dict[str, np.ndarray]:
    path = data_file("learned.npy")
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != _SHA256:  # it is a pickle, so only the known bytes are loaded
        raise InputError(f"{path}: not the file that lang2vec 1.1.2 ships. Reinstall that package.")
    return np.load(io.BytesIO(content), allow_pickle=True, encoding="latin1").item()
