"""Where a claim lies: its subject, which its opposite shares, and its stance, which its opposite reverses."""

from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import eigh

_SUBJECT_SHRINKAGE, _STANCE_SHRINKAGE = 0.3, 0.1  # of a covariance's mean eigenvalue


class Points(NamedTuple):
    subject: np.ndarray  # a unit vector in each row, in both
    stance: np.ndarray

    def take(self, rows: np.ndarray | slice) -> Points:
        return Points(self.subject[rows], self.stance[rows])

    def packed(self) -> Points:
        """A byte a number, for storing."""
        return Points(*((127 * part / abs(part).max(1, keepdims=True)).round().astype("i1") for part in self))

    def unpacked(self) -> Points:
        return Points(*(unit(part.astype(float)) for part in self))


class Projection(NamedTuple):
    centre: np.ndarray
    directions: np.ndarray  # the most telling first

    @classmethod
    def fit(cls, pairs: np.ndarray, dimensions: int, *, stance: bool) -> Self:
        """`pairs` holds a vector for each claim and for its opposite.

        The subject is what varies between pairs and not within them. The stance is the reverse.
        """
        shared = pairs.mean(1, dtype=float)
        apart, centre = pairs[:, 0] - shared, shared.mean(0)
        between, within = (part.T @ part / len(pairs) for part in (shared - centre, apart))
        scale = np.sqrt(between.diagonal() + within.diagonal()) + 1e-9
        wanted, unwanted = (
            part / np.outer(scale, scale) for part in ((within, between) if stance else (between, within))
        )
        shrinkage = _STANCE_SHRINKAGE if stance else _SUBJECT_SHRINKAGE
        unwanted[np.diag_indices_from(unwanted)] += shrinkage * unwanted.diagonal().mean()
        count = min(dimensions, len(scale), len(pairs) - 1)
        directions = eigh(wanted, unwanted, subset_by_index=[len(scale) - count, len(scale) - 1])[1][:, ::-1]
        # Their sign is arbitrary, and would differ between machines.
        directions *= np.sign(directions[abs(directions).argmax(0), range(count)])
        directions /= scale[:, None]
        return cls(centre.astype("f2"), (directions / abs(directions).max()).astype("f2"))

    def of(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors.astype(float) - self.centre) @ self.directions)


def likeness(a: Points, b: Points, sharpness: float, directions: int | None = None) -> np.ndarray:
    """Near 1 for claims that say the same, negative for opposites, and near 0 for other subjects."""
    kernel = a.subject @ b.subject.T
    kernel -= 1
    kernel *= sharpness
    np.exp(kernel, out=kernel)
    kernel *= unit(a.stance[:, :directions]) @ unit(b.stance[:, :directions]).T
    return kernel


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
