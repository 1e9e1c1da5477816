"""Fit the default ranker. Whatever it chooses, it chooses from these rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colingua.ranking.basis import Basis
from colingua.ranking.calibration import Errors, Link, Trend
from colingua.ranking.embedding import Embedding
from colingua.ranking.gaussian_process import GaussianProcess, Merit
from colingua.ranking.mixed_model import Design, Solution, group_means, solve
from colingua.ranking.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

_SOURCE_DIMENSIONS, _TARGET_DIMENSIONS, _JOINT_DIMENSIONS = 12, 40, 6


def fit_gaussian_process(pairs: pd.DataFrame, features: list[str]) -> GaussianProcess:
    # A feature of the target alone can't order its sources.
    rows = Rows.of(pairs, [name for name in features if not name.startswith("target_")])
    scores, targets = pairs["score"].to_numpy(), rows.targets.of_row
    levels, spreads, standings = _standardized(scores, targets)
    places = pairs.groupby("target")["score"].rank(ascending=False).to_numpy()
    merit, solution = _fit_merit(rows, _standardized(-np.log(places), targets)[2])

    link = Link.of(solution.left_out, standings)
    traits = merit.target_traits(rows, solution.target_means)
    usual_spread = spreads.mean() or 1.0
    return GaussianProcess(
        features=[curve.feature for curve in merit.basis.curves if curve.feature in rows.given],
        merit=merit,
        own_effect_variance=solution.own_variances[0],
        link=link,
        errors=Errors.of(
            standings - link(solution.left_out), rows, link.slope**2 * solution.own_variances[:2].sum()
        ),
        level=Trend.of(traits, levels, usual_spread / 2),
        log_spread=Trend.of(traits, np.log(spreads.clip(usual_spread / 10)), 0.3),
    )


def _standardized(values: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each target's mean and standard deviation, and the z-scores."""
    means = group_means(values, targets)
    deviations = np.sqrt(group_means((values - means[targets]) ** 2, targets))
    deviations[deviations <= 1e-12 * np.abs(means)] = 0
    return means, deviations, (values - means[targets]) / np.where(deviations, deviations, np.inf)[targets]


def _fit_merit(rows: Rows, labels: np.ndarray) -> tuple[Merit, Solution]:
    sources, targets = rows.sources.languages, rows.targets.languages
    basis = Basis.of(rows.columns, len(rows))
    # With fewer dimensions than targets, the weights don't hold the table that they were fitted on.
    source_space = Embedding.of(sources, min(len(sources) // 2, _SOURCE_DIMENSIONS))
    target_space = Embedding.of(targets, min(2 * len(targets) // 3, _TARGET_DIMENSIONS))
    source = source_space.place(sources)[rows.sources.of_row]
    target = target_space.place(targets)[rows.targets.of_row]
    joint = source[:, :_JOINT_DIMENSIONS, None] * target[:, None, :_JOINT_DIMENSIONS]

    terms, owners = basis.terms(rows.columns, len(rows)), basis.owners
    is_bend = np.diff(owners, prepend=-1) == 0
    blocks = [terms, source, joint.reshape(len(rows), joint[0].size)]
    widths = [block.shape[1] for block in blocks]
    kinds = np.concatenate([is_bend, np.repeat([2, 3], widths[1:])])
    groups = np.concatenate([4 + 2 * owners + is_bend, kinds[len(owners) :]])
    own_kinds = np.repeat([0, 1], [1, target.shape[1]])
    solution = solve(
        labels,
        Design(np.hstack(blocks), groups, kinds),
        Design(np.column_stack([np.ones(len(rows)), target]), own_kinds, own_kinds),
        rows.sources.of_row,
        rows.targets.of_row,
    )
    term_weights, source_weights, joint_weights = np.split(solution.shared, np.cumsum(widths[:2]))
    merit = Merit(
        sources=sources,
        basis=basis,
        source_space=source_space,
        target_space=target_space,
        term_weights=term_weights,
        source_weights=source_weights,
        joint_weights=joint_weights.reshape(joint.shape[1:]),
        own_weights=solution.own,
    )
    return merit, solution
