"""What is known of one target's scores: score = level + spread × standing, with all three uncertain.

For a given spread the scores are jointly normal, so a grid of spreads gives a mixture that measured scores
update exactly.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

_HALF_WIDTH = 1.2816  # standard deviations that hold 80%
_NODES, _WEIGHTS = hermegauss(11)
_OUTCOMES = np.linspace(-4, 4, 33)  # of a trial, in standard deviations
_LEAST_DOUBT = 1e-12
_CONTENDERS, _DRAWS = 30, 10_000
_OTHER_SETUP = 2.0  # measured scores come from the user's own model, whose level the ranker knows less well


class Normal(NamedTuple):
    mean: float
    deviation: float


@dataclass(frozen=True)
class Scores:
    """A mixture of normal distributions over the sources' scores."""

    weights: np.ndarray
    means: np.ndarray
    covariances: np.ndarray
    spread: float  # its expected value

    @property
    def mean(self) -> np.ndarray:
        return self.weights @ self.means

    @property
    def covariance(self) -> np.ndarray:
        apart = self.means - self.mean
        return np.tensordot(self.weights, self.covariances, 1) + (apart.T * self.weights) @ apart

    def among(self, places: Sequence[int] | np.ndarray) -> Scores:
        return replace(
            self, means=self.means[:, places], covariances=self.covariances[:, places][:, :, places]
        )

    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        half = _HALF_WIDTH * np.sqrt(np.diag(self.covariance).clip(0))
        return self.mean - half, self.mean + half

    def chances(self) -> np.ndarray:
        """Each source's chance of having the highest score."""
        random, wins = np.random.default_rng(0), np.zeros(self.means.shape[1])
        for weight, mean, covariance in zip(self.weights, self.means, self.covariances, strict=True):
            if count := round(weight * _DRAWS):
                draws = random.multivariate_normal(mean, covariance, count, "ignore", method="eigh")
                best = (
                    draws >= draws.max(axis=1, keepdims=True) - 1e-6 * self.spread
                )  # measured scores can tie
                wins += (1 / best.sum(axis=1)) @ best
        return wins / wins.sum()

    def most_informative(self, measured: Sequence[int]) -> int | None:
        """The source whose score would most raise that of the final pick: the knowledge gradient."""
        mean, covariance = self.mean, self.covariance
        order = np.argsort(-mean, kind="stable")
        untried = order[~np.isin(order, measured)][:_CONTENDERS]
        if not len(untried):
            return None
        rivals = order[: _CONTENDERS + len(measured)]
        deviations = np.sqrt(np.diag(covariance)[untried].clip(_LEAST_DOUBT**2))
        shifts = covariance[np.ix_(untried, rivals)] / deviations[:, None]
        best = (mean[rivals] + _OUTCOMES[:, None, None] * shifts).max(axis=2)
        gains = np.exp(-(_OUTCOMES**2) / 2) @ (best - mean.max())
        return int(untried[gains.round(9).argmax()])


@dataclass(frozen=True)
class Belief:
    standing: np.ndarray  # in standard deviations of the target's scores
    covariance: np.ndarray  # of the standings
    level: Normal
    log_spread: Normal

    def in_units_of(self, scores: Sequence[float]) -> Belief:
        """For a ranker that knows no metric: the level and spread then come from measured scores alone."""
        spread = float(np.std(scores, ddof=1))
        return replace(
            self, level=Normal(float(np.mean(scores)), 5 * spread), log_spread=Normal(np.log(spread), 0.7)
        )

    def given(self, measured: Mapping[int, float]) -> Scores:
        spreads = np.exp(self.log_spread.mean + self.log_spread.deviation * _NODES)
        means = self.level.mean + np.outer(spreads, self.standing)
        level_variance = (self.level.deviation * (_OTHER_SETUP if measured else 1)) ** 2
        covariances = level_variance + spreads[:, None, None] ** 2 * self.covariance
        log_weights = np.log(_WEIGHTS)
        if places := list(measured):
            values = np.array(list(measured.values()))
            rows, surprise = covariances[:, places], values - means[:, places]
            # A table with two sources can leave no doubt at all about a combination of scores.
            least = _LEAST_DOUBT * (covariances.max((1, 2), keepdims=True) + _LEAST_DOUBT)
            inverse = np.linalg.inv(rows[:, :, places] + least * np.eye(len(places)))
            log_weights += np.linalg.slogdet(inverse)[1] / 2
            log_weights -= np.einsum("ki,kij,kj->k", surprise, inverse, surprise) / 2
            gain = rows.mT @ inverse
            means, covariances = means + np.einsum("ksi,ki->ks", gain, surprise), covariances - gain @ rows
            means[:, places], covariances[:, places], covariances[:, :, places] = values, 0, 0
        weights = np.exp(log_weights - log_weights.max())
        weights /= weights.sum()
        return Scores(weights, means, covariances, float(weights @ spreads))
