"""Fit a scorer's calibration and margins, and test them on claims that they have not seen."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from colingua.errors import InputError
from colingua.perspectives.agreement import human_agreement
from colingua.perspectives.scoring.calibration import Calibration, calibrate
from colingua.perspectives.scoring.folds import MAX_FOLDS, folds, training_rows
from colingua.perspectives.scoring.margins import Margins, novelty
from colingua.perspectives.scoring.recipe import Recipe
from colingua.perspectives.scoring.scorer import Card, predict, with_differences
from colingua.perspectives.scoring.study import Study

MIN_CLAIMS, MAX_CLAIMS = 15, 1_000  # the time grows with the cube of their number
_MIN_LEARNED = 4  # rated claims that a fold leaves to each group, and to each two


def check_size(shares: pd.DataFrame) -> None:
    """`shares` has a column for each group."""
    if len(shares) > MAX_CLAIMS:
        raise InputError(f"a scorer is calibrated on at most {MAX_CLAIMS:,} claims, not {len(shares):,}.")
    rated = shares.notna().astype(int)
    together = (rated.T @ rated).stack().sort_index(key=lambda names: names.map(list(shares).index))
    for (a, b), count in sorted(together.items(), key=lambda cell: cell[0][0] != cell[0][1]):
        if count < MIN_CLAIMS:
            who = f"{a} has" if a == b else f"{a} and {b} have in common"
            raise InputError(f"{who} {count} rated claims, and intervals take at least {MIN_CLAIMS}.")


def fit(study: Study, recipe: Recipe, seed: int) -> tuple[Card, Calibration]:
    """The margins come from the errors on both splits within `study`."""
    calibration, variances = calibrate(study, recipe)
    errors, novelties = [], []
    by_language: dict[str, list[np.ndarray]] = {language: [] for language in study.texts}
    for split in MAX_FOLDS:
        for train, test in _splits(study, split, seed):
            inner, truth = calibrate(train, recipe, variances)[0], test.shares[study.groups].to_numpy()
            errors.append(inner.shares(test.first_texts()) - truth)
            novelties.append(novelty(test.first_texts().points, inner.anchors))
            for language, texts in test.texts.items():
                both = np.stack([inner.shares(texts) - truth, errors[-1]], 1)
                by_language[language].append(both[test.given[language].to_numpy()])
    named = with_differences(np.concatenate(errors), study.groups) if errors else {}
    if not named or any(np.isnan(own).all() for own in named.values()):
        raise InputError(
            f"the claims fall into too few families ({study.claims['family'].nunique()}) to hold some out "
            "for every group. Rate claims on more subjects."
        )
    widening = {}
    for language, parts in by_language.items():
        own, first = np.nansum(abs(np.concatenate(parts)), (0, 2))
        widening[language] = round(max(own / max(first, 1e-9), 1), 3)
    margins = Margins.fit(
        {name: abs(own) for name, own in named.items()}, np.concatenate(novelties), widening
    )
    return Card(recipe=recipe, groups=study.groups, margins=margins, claims=len(study.claims)), calibration


# NumPy and SciPy each have a pool of BLAS threads, and on small matrices the two only wait for each other.
@threadpool_limits.wrap(limits=1, user_api="blas")
def held_out(study: Study, recipe: Recipe, seed: int, *, intervals: bool) -> pd.DataFrame:
    """Each claim's prediction on each `split`, from its first `text` ("") and from each language's."""
    tables = []
    splits = [(split, *sides) for split in MAX_FOLDS for sides in _splits(study, split, seed)]
    for split, train, test in tqdm(splits, "held-out claims", unit="fold", leave=False, delay=2):
        card, calibration = fit(train, recipe, seed) if intervals else (None, calibrate(train, recipe)[0])
        for text, texts in ({"": test.first_texts()} | test.texts).items():
            languages = pd.Series(text, test.given.index) if text else test.given.idxmax(axis=1)
            table = (
                predict(card, calibration, texts, languages)
                if card
                else pd.DataFrame(calibration.shares(texts), columns=study.groups)
            )
            table = table.assign(split=split, text=text, claim=test.claims["id"].to_numpy())
            tables.append(table[test.given[text].to_numpy()] if text else table)
    if not tables:
        raise InputError(
            "the claims fall into too few families to hold any out. Rate claims on more subjects."
        )
    return pd.concat(tables, ignore_index=True)


def agreement(predictions: pd.DataFrame, shares: pd.DataFrame, groups: list[str]) -> pd.DataFrame:
    """`predictions` are one split's and one text's, from `held_out`. `shares` is indexed by claim."""
    predictions = predictions.set_index("claim")
    table = human_agreement(predictions[groups], shares, groups).set_index("group")
    found = with_differences(predictions[groups].to_numpy(), groups)
    for name, truth in with_differences(shares.loc[predictions.index, groups].to_numpy(), groups).items():
        known = np.isfinite(truth)
        table.loc[name, "error"] = abs(found[name] - truth)[known].mean()
        low, high = (predictions.get(f"{name}_{end}") for end in ("low", "high"))
        if low is not None and low.notna().all():
            table.loc[name, "coverage"] = ((low <= truth) & (truth <= high))[known].mean()
            table.loc[name, "width"] = (high - low).mean()
    return table.reset_index()


def _splits(study: Study, split: str, seed: int) -> Iterator[tuple[Study, Study]]:
    for rows in folds(study.claims, split, seed):
        kept = training_rows(study.claims, rows)
        rated = study.shares.loc[kept, study.groups].notna().astype(int)
        if (rated.T @ rated).min(axis=None) >= _MIN_LEARNED:  # else there is too little left to learn from
            yield study.only(kept), study.only(rows)
