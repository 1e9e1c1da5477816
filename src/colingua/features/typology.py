"""The six URIEL distances, each from 0 to 1, and missing where no data stands behind it."""

import numpy as np
import pandas as pd

from colingua.features.pairs import index_languages
from colingua.languages import uriel

_PREFIXES = {"syntactic": "S_", "featural": "", "phonological": "P_", "inventory": "INV_"}


def uriel_features(pairs: pd.DataFrame) -> pd.DataFrame:
    languages, sources, targets = index_languages(pairs)
    # Distinct sources by distinct targets: one source against all of URIEL stays one row.
    rows, row_of = np.unique(sources, return_inverse=True)
    columns, column_of = np.unique(targets, return_inverse=True)

    typology, names = uriel.typology(languages)
    blocks = {"genetic": uriel.families(languages)}
    blocks |= {name: typology[:, np.char.startswith(names, prefix)] for name, prefix in _PREFIXES.items()}
    matrices = {name: angular_distances(block[rows], block[columns]) for name, block in blocks.items()}
    locations = uriel.locations(languages)
    matrices["geographic"] = _great_circle_distances(locations[rows], locations[columns])
    distances = {f"uriel_{name}": matrix[row_of, column_of] for name, matrix in matrices.items()}
    # Rounded, so that equal distances tie and the last bits don't depend on the processor.
    return pd.DataFrame(distances, index=pairs.index).round(6)


def angular_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """2·arccos(cosine)/π between rows, and NaN for rows that have no attested feature in common.

    As in LangRank's own distances, an unattested feature otherwise counts as absent.
    """
    left, right = np.nan_to_num(first), np.nan_to_num(second)
    norms = np.outer(np.linalg.norm(left, axis=1), np.linalg.norm(right, axis=1))
    shared = np.isfinite(first).astype(float) @ np.isfinite(second).T
    cosines = left @ right.T / np.where((norms > 0) & (shared > 0), norms, np.nan)
    return 2 / np.pi * np.arccos(cosines.clip(max=1))


def _great_circle_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    # The gap between two places' distances to a third is widest, and equals their own distance,
    # for a third place in line with them. One of the 299 reference points nearly always is.
    return np.array([np.abs(second - place).max(axis=1) for place in first])
