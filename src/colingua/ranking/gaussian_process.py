"""The default ranker, once fitted. A pair's merit is a sum of parts, which are also its reasons.

merit = the features' effects + how good sources of this kind are + the source's own effect
        + how it and similar sources did on similar targets
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, model_validator

from colingua.languages.likeness import text_supply
from colingua.ranking.basis import Basis
from colingua.ranking.belief import Belief
from colingua.ranking.calibration import Errors, Link, Trend
from colingua.ranking.embedding import Embedding
from colingua.ranking.mixed_model import group_means
from colingua.ranking.rows import Rows, is_always_known
from colingua.ranking.weights import Array, Number

if TYPE_CHECKING:
    import pandas as pd

# Parts of a merit besides the features'. No column has such a name, as names hold no spaces.
SOURCE_KIND, OWN_EFFECT, SIMILAR_TARGETS = "kind of source", "own effect", "similar targets"
ASSUMED_SIZE = "assumed size"


class Forecast(NamedTuple):
    belief: Belief
    parts: dict[str, np.ndarray]  # what each adds to a source's standing, against the average source


class Merit(BaseModel):
    sources: list[str]
    basis: Basis
    source_space: Embedding
    target_space: Embedding
    term_weights: Array
    source_weights: Array  # on the source's coordinates
    joint_weights: Array  # on products of its first coordinates and the target's
    own_weights: Array  # for each source, its own effect and then its weights on the target's coordinates

    def places(self, rows: Rows) -> np.ndarray:
        """Each row's place among the known sources, or -1."""
        place_of = {source: place for place, source in enumerate(self.sources)}
        return np.array([place_of.get(source, -1) for source in rows.sources.languages])[rows.sources.of_row]

    def parts(self, rows: Rows) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Also the variance that is due to missing features."""
        source = self.source_space.place(rows.sources.languages)[rows.sources.of_row]
        target = self.target_space.place(rows.targets.languages)[rows.targets.of_row]
        own = np.pad(self.own_weights, [(0, 1), (0, 0)])[self.places(rows)]
        joint = self.joint_weights.reshape(len(self.joint_weights), -1 if self.joint_weights.size else 0)
        together = np.sum(source[:, : joint.shape[0]] @ joint * target[:, : joint.shape[1]], axis=1)
        effects, variance = self.basis.effects(rows.columns, len(rows), self.term_weights)
        return effects | {
            SOURCE_KIND: source @ self.source_weights,
            OWN_EFFECT: own[:, 0],
            SIMILAR_TARGETS: together + np.sum(own[:, 1:] * target, axis=1),
        }, variance

    def feature_effects(self, rows: Rows, without: Collection[str] = ()) -> np.ndarray:
        columns = {name: values for name, values in rows.columns.items() if name not in without}
        return self.basis.terms(columns, len(rows)) @ self.term_weights

    def target_traits(self, rows: Rows, mean_merits: np.ndarray) -> np.ndarray:
        """What each target's level and spread of scores are predicted from.

        Features that a user may lack are taken out, or the intervals would be too narrow without them.
        """
        if optional := [name for name in rows.given if not is_always_known(name)]:
            extra = self.feature_effects(rows) - self.feature_effects(rows, optional)
            mean_merits = mean_merits - group_means(extra, rows.targets.of_row)
        targets = rows.targets.languages
        return np.column_stack([self.target_space.place(targets), text_supply(targets), 2 * mean_merits])


class GaussianProcess(BaseModel):
    kind: Literal["gaussian_process"] = "gaussian_process"
    features: list[str]  # the columns that it reads; it adds those that follow from the two languages
    merit: Merit
    own_effect_variance: Number
    link: Link
    errors: Errors
    level: Trend
    log_spread: Trend

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        merit = self.merit
        spaces = merit.source_space, merit.target_space
        terms, known = len(merit.basis.owners), len(merit.sources)
        widths = [space.projection.shape[-1] for space in spaces]
        shapes = [
            *((space.projection[..., :0], (len(space.anchors), 0)) for space in spaces),
            *((space.centre, (len(space.anchors),)) for space in spaces),
            *((array, (terms,)) for array in (merit.term_weights, merit.basis.means)),
            *((trend.weights, (widths[1] + 2,)) for trend in (self.level, self.log_spread)),
            (merit.source_weights, (widths[0],)),
            (merit.own_weights, (known, widths[1] + 1)),
            (self.errors.variances, (known + 1,)),
        ]
        if any(array.shape != shape for array, shape in shapes):
            raise ValueError("its weights don't fit together")
        return self

    def rows(self, pairs: pd.DataFrame) -> Rows:
        return Rows.of(pairs, self.features)

    def predict(self, pairs: pd.DataFrame) -> np.ndarray:
        return np.sum(list(self.merit.parts(self.rows(pairs))[0].values()), axis=0).round(6)

    def forecast(
        self, rows: Rows, usual: Rows | None = None, other_data: Mapping[str, float] | None = None
    ) -> Forecast:
        """For the rows of one target. Standings are relative to the `usual` sources, by default these rows.

        `other_data` has the sources whose data set is not that of training, so that their own effect is
        unknown, with the merit to add for its size.
        """
        parts, variance = self.merit.parts(rows)
        averages = {
            name: part.mean() for name, part in (self.merit.parts(usual)[0] if usual else parts).items()
        }
        parts = {name: part - averages[name] for name, part in parts.items()}
        sources, places = [rows.sources.languages[at] for at in rows.sources.of_row], self.merit.places(rows)
        if other_data:
            replaced = np.isin(sources, list(other_data))
            parts[OWN_EFFECT] = np.where(replaced, 0, parts[OWN_EFFECT])
            parts[ASSUMED_SIZE] = np.array([other_data.get(source, 0) for source in sources])
            variance = variance + (replaced & (places >= 0)) * self.own_effect_variance

        merits = np.sum(list(parts.values()), axis=0)
        away = np.where(np.abs(merits) > 1e-6, merits, 1e-6)
        slopes = (self.link(away) - self.link(0 * away)) / away
        covariance = self.errors.covariance(places, sources) + np.diag(slopes**2 * variance)
        traits = self.merit.target_traits(usual or rows, np.array([sum(averages.values())]))[0]
        belief = Belief(self.link(merits), covariance, self.level(traits), self.log_spread(traits))
        return Forecast(belief, {name: slopes * part for name, part in parts.items()})
