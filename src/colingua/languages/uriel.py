"""Language vectors from URIEL (Littell et al. 2017), with NaN where it has no data."""

from collections.abc import Sequence

import numpy as np

from colingua.languages.codes import macrolanguage_of
from colingua.languages.lang2vec_files import data_file


def typology(languages: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Attested features averaged over URIEL's sources, and their names (S_…, P_… and INV_…)."""
    vectors, names = _load("feature_averages.npz", languages)
    return np.where(vectors < 0, np.nan, vectors), names


def families(languages: Sequence[str]) -> np.ndarray:
    """Membership in each node of the family tree."""
    # Norwegian Bokmål and others are unclassified, though their macrolanguage has its place in the tree.
    wider = [macrolanguage_of(language) or language for language in languages]
    own, inherited = np.split(_load("family_features.npz", [*languages, *wider])[0], 2)
    return np.where(own.sum(axis=1, keepdims=True) > 0, own, inherited)


def locations(languages: Sequence[str]) -> np.ndarray:
    """Distances to 299 points spread over the globe, as shares of half its circumference."""
    vectors, _ = _load("geocoord_features.npz", languages)
    nowhere = (vectors == 1).all(axis=1, keepdims=True)
    return np.where(nowhere, np.nan, vectors)


def _load(name: str, languages: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    with np.load(data_file(name)) as file:
        # Every file lists the languages in an order of its own.
        row_of = {code: row for row, code in enumerate(file["langs"].tolist())}
        rows = np.array([row_of.get(language, -1) for language in languages])
        return np.where(rows[:, None] < 0, np.nan, file["data"][rows, :, 0].astype(float)), file["feats"]
