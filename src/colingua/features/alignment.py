"""Supervised Procrustes alignment with refinement (Lample et al. 2018)."""

from typing import NamedTuple

import numpy as np

NEIGHBOURS = 10  # of CSLS
REFINEMENT_WORDS = 3_000


class Alignment(NamedTuple):
    rotation: np.ndarray  # source @ rotation lies in the target's space
    precision: float  # at 1, on the test pairs
    refinements: int  # rounds that were kept


def align(
    source: np.ndarray,
    target: np.ndarray,
    *,
    validation: np.ndarray,
    test: np.ndarray,
    refinements: int = 5,
    shared_space: bool = False,
) -> Alignment:
    """Rotate unit vectors onto their translations, which stand in the same rows, commonest first.

    The rows that the masks `validation` and `test` mark are never fitted. Each refinement adds the mutual
    nearest neighbours to the seeds, and the first that fails to raise validation precision ends it.
    """
    train = ~(validation | test)
    evidence = source[train].T @ target[train]
    if shared_space:
        # One encoder's spaces start out roughly aligned: hold still the directions that seeds leave open.
        evidence += np.eye(len(evidence), dtype=evidence.dtype)
    rotation = procrustes(evidence)
    best, kept = precision_at_one(source[validation] @ rotation, target[validation]), 0
    common_source, common_target = source[train][:REFINEMENT_WORDS], target[train][:REFINEMENT_WORDS]
    for _ in range(refinements):
        rows, columns = mutual_neighbours(common_source @ rotation, common_target)
        candidate = procrustes(evidence + common_source[rows].T @ common_target[columns])
        score = precision_at_one(source[validation] @ candidate, target[validation])
        if score <= best:
            break
        rotation, best, kept = candidate, score, kept + 1
    return Alignment(rotation, precision_at_one(source[test] @ rotation, target[test]), kept)


def procrustes(cross: np.ndarray) -> np.ndarray:
    """The orthogonal W that minimises |XW − Y|, given `cross` = XᵀY."""
    left, _, right = np.linalg.svd(cross)
    return left @ right


def csls(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Twice the cosine, less each word's mean cosine with its nearest neighbours, which discounts hubs."""
    cosines = source @ target.T
    k = min(NEIGHBOURS, *cosines.shape)
    of_source, of_target = (
        np.partition(side, -k, axis=1)[:, -k:].mean(axis=1) for side in (cosines, cosines.T)
    )
    return 2 * cosines - of_source[:, None] - of_target


def mutual_neighbours(source: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scores = csls(source, target)
    nearest = scores.argmax(axis=1)
    rows = np.flatnonzero(scores.argmax(axis=0)[nearest] == np.arange(len(source)))
    return rows, nearest[rows]


def precision_at_one(source: np.ndarray, target: np.ndarray) -> float:
    """How often a row's nearest neighbour on the other side is the same row, over both directions."""
    scores = csls(source, target)
    return float(np.mean([scores.argmax(axis=axis) == np.arange(len(scores)) for axis in (0, 1)]))


def standardize(matrix: np.ndarray) -> np.ndarray:
    """Unit vectors without their mean and the top hundredth of their principal directions.

    Those hold frequency and word shape more than meaning (Mu and Viswanath 2018).
    """
    if not len(matrix):
        return matrix
    centred = unit_rows(matrix)
    centred -= centred.mean(axis=0)
    top = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, : min(centred.shape) // 100]
    return unit_rows(centred - centred @ top @ top.T)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
