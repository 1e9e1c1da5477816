"""Coordinates for any language, whose dot products approximate its likeness to others (kernel PCA)."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

from colingua.languages.likeness import likeness
from colingua.ranking.weights import Array, leading_eigenvectors

_MAX_ANCHORS = 200
_UNKNOWN = 0.1  # a language that is not described is taken to be unlike the others


def kernel(first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    return np.nan_to_num(list(likeness(first, second).values()), nan=_UNKNOWN).mean(axis=0)


class Embedding(BaseModel):
    anchors: list[str]
    centre: Array
    projection: Array

    @classmethod
    def of(cls, languages: list[str], dimensions: int) -> Embedding:
        anchors = languages[:: -(-len(languages) // _MAX_ANCHORS)]
        alike = kernel(anchors, anchors)
        centre = alike.mean(axis=0)
        values, vectors = leading_eigenvectors(alike - centre - centre[:, None] + centre.mean(), dimensions)
        # Scaled so that a typical language lies at distance 1 from the centre.
        return cls(
            anchors=anchors, centre=centre, projection=vectors / np.sqrt(values * values.sum() / len(anchors))
        )

    def place(self, languages: Sequence[str]) -> np.ndarray:
        return (kernel(languages, self.anchors) - self.centre) @ self.projection
