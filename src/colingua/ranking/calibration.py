"""From the ranker's merits to scores with their uncertainty, learned from predictions of left-out rows."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

from colingua.ranking.belief import Normal
from colingua.ranking.embedding import kernel
from colingua.ranking.rows import Rows
from colingua.ranking.weights import Array, Number, leading_eigenvectors

_BENDS = [0.01, 0.2, 0.4, 0.6, 0.9]
_MIN_SLOPE = 0.02  # so that the expected scores keep the order of the merits
_DOUBT = 5  # rows that move a source's variance halfway from that of all sources
_FACTORS = 6
_SHARED_WITH_SIMILAR = 0.4  # of the variance that the factors leave
_PENALTIES = [1000, 100, 30, 10, 3, 1, 0.3]


class Link(BaseModel):
    """A rising curve from merit to standing. It flattens at the top, where merit stretches the gaps."""

    bend: Number
    slope: Number
    intercept: Number

    @classmethod
    def of(cls, merits: np.ndarray, standings: np.ndarray) -> Link:
        def fitted(bend: float) -> Link:
            bent = cls(bend=bend, slope=1, intercept=0)(merits)
            slope = max((bent - bent.mean()) @ standings / (len(bent) * bent.var() + 1), _MIN_SLOPE)
            return cls(bend=bend, slope=round(slope, 5), intercept=round(-slope * bent.mean(), 5))

        return min(map(fitted, _BENDS), key=lambda link: round(np.mean((link(merits) - standings) ** 2), 8))

    def __call__(self, merits: np.ndarray) -> np.ndarray:
        lowest = merits.clip(-2)  # straight below this, or a source far from any seen would plunge
        bent = -np.expm1(-self.bend * lowest) / self.bend + merits - lowest
        return self.intercept + self.slope * bent


class Errors(BaseModel):
    """How the errors of one target's standings go together: through shared factors, and by likeness."""

    variances: Array  # of each source, and last of an unseen one
    loadings: Array

    @classmethod
    def of(cls, errors: np.ndarray, rows: Rows, unseen: float) -> Errors:
        sources, targets = rows.sources.of_row, rows.targets.of_row
        counts, overall = np.bincount(sources), max(float(np.mean(errors**2)), 0.001)
        variances = (np.bincount(sources, errors**2) + _DOUBT * overall) / (counts + _DOUBT)
        scaled = np.zeros((len(counts), targets.max() + 1))
        scaled[sources, targets] = errors / np.sqrt(variances * (counts + _DOUBT))[sources]
        values, vectors = leading_eigenvectors(scaled @ scaled.T, min(_FACTORS, scaled.shape[1] // 3))
        by_chance = 1 + len(counts) / counts.mean()  # the size of an eigenvalue that noise alone gives
        loadings = vectors * np.sqrt((values - by_chance).clip(0))
        return cls(
            variances=np.append(variances, overall + unseen), loadings=np.pad(loadings, [(0, 1), (0, 0)])
        )

    def covariance(self, places: np.ndarray, sources: Sequence[str]) -> np.ndarray:
        loadings, deviations = self.loadings[places], np.sqrt(self.variances[places])
        rest = np.sqrt((1 - np.sum(loadings**2, axis=1)).clip(0.1))
        alike = _SHARED_WITH_SIMILAR * kernel(sources, sources) + (1 - _SHARED_WITH_SIMILAR) * np.eye(
            len(places)
        )
        return (loadings @ loadings.T + alike * np.outer(rest, rest)) * np.outer(deviations, deviations)


class Trend(BaseModel):
    """Ridge regression for one value of each target. Its error is that of leaving each target out."""

    unit: Number
    weights: Array
    intercept: Number
    error: Number

    @classmethod
    def of(cls, traits: np.ndarray, values: np.ndarray, least_error: float) -> Trend:
        centred, count = traits - traits.mean(axis=0), len(values)

        def fitted(penalty: float) -> Trend:
            solver = np.linalg.solve(centred.T @ centred + penalty * np.eye(traits.shape[1]), centred.T)
            weights, leverage = solver @ values, np.sum(centred * solver.T, axis=1) + 1 / count
            errors = (values - values.mean() - centred @ weights) / (1 - leverage).clip(0.01)
            unit = values.std() + least_error
            return cls(
                unit=unit,
                weights=weights / unit,
                intercept=values.mean() - traits.mean(axis=0) @ weights,
                # With few targets the error is itself uncertain, which widens it as in Student's t.
                error=np.sqrt((errors @ errors + least_error**2) / max(count - 2, 1)),
            )

        return min(map(fitted, _PENALTIES), key=lambda trend: trend.error)

    def __call__(self, traits: np.ndarray) -> Normal:
        return Normal(float(self.intercept + self.unit * traits @ self.weights), self.error)
