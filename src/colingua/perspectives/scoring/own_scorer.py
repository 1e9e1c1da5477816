"""`colingua.calibrate`: a scorer for the user's own communities, from their ratings and their text."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from colingua.errors import InputError, file_errors_as_input_errors, needs_extra
from colingua.languages.codes import name_of
from colingua.perspectives.claims import attention_checks, languages_in, read_rated_claims
from colingua.perspectives.scoring import training
from colingua.perspectives.scoring.claim_input import gather_claims
from colingua.perspectives.scoring.corpus import Corpora, corpus_paths
from colingua.perspectives.scoring.recipe import Recipe
from colingua.perspectives.scoring.scorer import DEFAULT, Scorer
from colingua.perspectives.scoring.shares_file import read_shares
from colingua.perspectives.scoring.studying import assemble, texts_to_read


class Calibrated(NamedTuple):
    scorer: Scorer
    held_out: pd.DataFrame  # its agreement with the ratings, by `split` and `group`
    notes: list[str]


@file_errors_as_input_errors()
def calibrate(
    claims: str | Path,
    ratings: str | Path,
    *,
    corpus: Corpora | None = None,
    base: str | Path | Scorer = DEFAULT,
    seed: int = 0,
    device: str = "auto",
    sheet: str | None = None,
    claims_sheet: str | None = None,
    encoding: str = "utf-8",
    corpus_encoding: str = "utf-8",
) -> Calibrated:
    """`ratings` holds `claim,group,share` or single ratings. `base` lends its first estimates."""
    if seed < 0:
        raise InputError(f"The seed is {seed}, but can't be negative.")
    estimator = (base if isinstance(base, Scorer) else Scorer.find(base)).estimator
    rows = read_rated_claims(Path(claims), claims_sheet, encoding)
    languages = sorted(languages_in(rows), key=lambda code: code != "eng")  # it is read best
    if not languages:
        raise InputError(f"{claims}: no column is named after a language, such as eng or Korean.")
    gather_claims(Path(claims), languages, sheet=claims_sheet, encoding=encoding)  # for its checks
    found = read_shares(Path(ratings), rows, sheet, encoding)
    groups = [
        code for code in dict.fromkeys([*languages_in(rows), *found["group"]]) if code in set(found["group"])
    ]
    rated = rows["id"].isin(found["claim"]) & (rows[languages] != "").any(axis=1)
    checks = rows["id"].isin(list(attention_checks(rows)))
    table = rows[rated & ~checks].reset_index(drop=True)
    shares = found.pivot(index="claim", columns="group", values="share").reindex(table["id"])[groups]
    training.check_size(shares)
    left_out = (~rated & ~checks).sum()
    notes = [f"{left_out:,} claims with no rating or no text were left out."] * bool(left_out)
    notes += [
        f"The group {code} was taken to be speakers of {name_of(code)}."
        for code in groups
        if code not in languages
    ]
    if rare := [code for code in languages if (table[code] != "").sum() < training.MIN_CLAIMS]:
        raise InputError(
            f"{claims}: under {training.MIN_CLAIMS} rated claims have a text in {rare[0]}. "
            "Translate more, or remove that column."
        )
    corpora = {} if corpus is None else corpus_paths(corpus, groups)

    with needs_extra("score"):  # only now, so that bad input is refused at once
        from colingua.perspectives.scoring import evidence, signals

    hardware, others = signals.hardware_for(device), {}
    read = texts_to_read(table, languages)
    described = signals.estimated(read, estimator, hardware)
    if corpora:
        texts = table[["id", "topic", *languages]]
        weighed = evidence.weigh(
            texts, corpora, estimator.card.settings, evidence.ENTAILMENT, hardware, corpus_encoding
        )
        others["wikipedia"] = evidence.balance(weighed, len(table), list(corpora))
    study = assemble(table, shares, groups, read, described, others)
    recipe = Recipe(signals=["estimates", "wikipedia"] if corpora else ["estimates"])
    card, calibration = training.fit(study, recipe, seed)
    card.source = f"the ratings in {Path(ratings).name}"
    card.models = dict.fromkeys(others, evidence.ENTAILMENT)
    predictions = training.held_out(study, recipe, seed, intervals=True)
    by_split = predictions[predictions["text"] == ""].groupby("split")
    tables = {split: training.agreement(own, shares, groups) for split, own in by_split}
    held_out = pd.concat(tables, names=["split"]).reset_index(0).reset_index(drop=True)
    return Calibrated(Scorer(card, estimator, calibration), held_out, notes)
