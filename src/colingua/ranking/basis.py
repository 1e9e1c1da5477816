"""Each feature's effect as a broken line. A missing feature is estimated from those that the pair has."""

from collections.abc import Iterator, Mapping

import numpy as np
from pydantic import BaseModel

from colingua.ranking.weights import Array, Number

_KNOTS = [0.03, 0.15, 0.5, 0.85, 0.97]  # quantiles; the best sources lie in the tails
_MAX_BENT = 40  # with more features than this, every line is straight
_RATIOS = {"size", "lcr", "wikipedia"}
_RIDGE = 0.05


class Curve(BaseModel):
    feature: str
    low: Number  # values beyond those seen in training count as the nearest that was
    high: Number
    log_shift: Number | None = None
    mean: Number = 0
    deviation: Number = 1
    knots: Array = np.zeros(0)

    @classmethod
    def of(cls, feature: str, values: np.ndarray, bent: bool) -> Curve | None:
        """None for a feature that does not vary."""
        values = values[np.isfinite(values)]
        if len(values) < 3 or np.ptp(values) <= 1e-5 * np.abs(values).max():
            return None
        curve = cls(
            feature=feature, low=values.min(), high=values.max(), log_shift=_log_shift(feature, values)
        )
        warped = curve.standard(values)
        curve = cls(**dict(curve) | {"mean": warped.mean(), "deviation": warped.std()})
        standard = curve.standard(values)
        knots = np.unique(np.quantile(standard, _KNOTS if bent else []).round(3))
        return cls(
            **dict(curve)
            | {"knots": knots[(knots > standard.min() + 0.01) & (knots < standard.max() - 0.01)]}
        )

    def standard(self, values: np.ndarray) -> np.ndarray:
        values = values.clip(self.low, self.high)
        warped = values if self.log_shift is None else np.log(values + self.log_shift)
        return (warped - self.mean) / self.deviation

    def expand(self, values: np.ndarray) -> np.ndarray:
        """The value, and how far it lies beyond each knot, counted outwards."""
        standard = self.standard(values)[:, None]
        return np.hstack([standard, np.maximum(0, (standard - self.knots) * np.where(self.knots < 0, -1, 1))])


def _log_shift(feature: str, values: np.ndarray) -> float | None:
    if values.min() > 0 and _RATIOS & set(feature.split("_")):
        return 0.0
    skewed = np.mean(((values - values.mean()) / values.std()) ** 3) > 1
    if skewed and values.min() >= 0 and not feature.startswith("like_"):
        return float(np.median(values[values > 0]) / 2)
    return None


class Basis(BaseModel):
    curves: list[Curve]
    means: Array
    covariance: Array

    @classmethod
    def of(cls, columns: Mapping[str, np.ndarray], count: int) -> Basis:
        # A source has one value of its own features, which is too few to tell where their lines bend.
        found = (
            Curve.of(name, values, len(columns) <= _MAX_BENT and not name.startswith("source_"))
            for name, values in columns.items()
        )
        curves = [curve for curve in found if curve]
        terms = _expand(curves, columns, count)
        means = np.nanmean(terms, axis=0)
        centred = np.nan_to_num(terms - means)
        return cls(curves=curves, means=means, covariance=centred.T @ centred / count)

    @property
    def owners(self) -> np.ndarray:
        """For each term, the place of its curve."""
        return np.repeat(np.arange(len(self.curves)), [1 + len(curve.knots) for curve in self.curves] or 0)

    def terms(self, columns: Mapping[str, np.ndarray], count: int) -> np.ndarray:
        terms = _expand(self.curves, columns, count) - self.means
        for rows, absent, estimator in self._gaps(terms):
            terms[np.ix_(rows, absent)] = terms[np.ix_(rows, ~absent)] @ estimator
        return terms

    def effects(
        self, columns: Mapping[str, np.ndarray], count: int, weights: np.ndarray
    ) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """What each feature adds, partly in place of missing ones, and the variance that those leave."""
        terms = _expand(self.curves, columns, count) - self.means
        shares, variance = np.nan_to_num(terms) * weights, np.zeros(count)
        for rows, absent, estimator in self._gaps(terms):
            shares[np.ix_(rows, ~absent)] += terms[np.ix_(rows, ~absent)] * (estimator @ weights[absent])
            unexplained = (
                self.covariance[np.ix_(absent, absent)] - self.covariance[np.ix_(absent, ~absent)] @ estimator
            )
            variance[rows] = max(weights[absent] @ unexplained @ weights[absent], 0)
        owners = self.owners
        return {
            curve.feature: shares[:, owners == at].sum(axis=1) for at, curve in enumerate(self.curves)
        }, variance

    def _gaps(self, terms: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Rows that lack the same terms, those terms, and their regression on the others."""
        missing, rows_of = np.isnan(terms), dict[bytes, list[int]]()
        for row in np.flatnonzero(missing.any(axis=1)).tolist():
            rows_of.setdefault(missing[row].tobytes(), []).append(row)
        for rows in rows_of.values():
            absent = missing[rows[0]]
            present = self.covariance[np.ix_(~absent, ~absent)] + _RIDGE * np.eye(np.sum(~absent))
            yield np.array(rows), absent, np.linalg.solve(present, self.covariance[np.ix_(~absent, absent)])


def _expand(curves: list[Curve], columns: Mapping[str, np.ndarray], count: int) -> np.ndarray:
    absent = np.full(count, np.nan)
    return np.hstack(
        [np.zeros((count, 0)), *(curve.expand(columns.get(curve.feature, absent)) for curve in curves)]
    )
