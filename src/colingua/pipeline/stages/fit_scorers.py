"""Fit every scorer, and test it on held-out claims and topics."""

import os
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed
from tqdm import tqdm

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import replacing
from colingua.perspectives.claims import languages_in
from colingua.perspectives.scoring import training
from colingua.perspectives.scoring.calibration import calibrate
from colingua.perspectives.scoring.recipe import Recipe
from colingua.perspectives.scoring.scorer import DEFAULT, EXPERIMENT_SCORERS, SUFFIX, Scorer
from colingua.perspectives.scoring.study import Study
from colingua.perspectives.scoring.studying import assemble
from colingua.pipeline.cluster_layout import ClusterLayout
from colingua.pipeline.demonstration import caveat
from colingua.pipeline.frames import read_table, write_table
from colingua.pipeline.params import own, shared
from colingua.pipeline.scorer_tests import agreement_table, negation_table
from colingua.pipeline.scoring_layout import ESTIMATED, read_described, read_estimator, signal_path
from colingua.pipeline.settings.judgments import Judgments
from colingua.pipeline.settings.scoring import Scoring, Variant
from colingua.transfer.history import MODEL

_CLAIMS = Path("build/claims")
_PARAPHRASED = "both"  # the setting of the model that is named `cluster`


def run() -> None:
    recipes, seed = own("scorers", dict[str, Variant]), shared("seed", int)
    method = own("perspectives", Judgments, "claims").method
    study, whole = _studies({signal for recipe in recipes.values() for signal in recipe.signals}, method)
    # Intervals take a second cross-validation inside each fold, so only the default's are tested.
    jobs = (
        delayed(training.held_out)(study, one, seed, intervals=name == DEFAULT)
        for name, one in recipes.items()
    )
    done = Parallel(n_jobs=-1 if len(recipes) > 4 else 1, return_as="generator")(jobs)
    predictions = dict(zip(recipes, tqdm(done, total=len(recipes), unit="scorer"), strict=True))

    estimator, negations = read_estimator(), {}
    source = " ".join([own("scoring", Scoring, "claims").source + ".", caveat()]).strip(" .")
    with replacing(EXPERIMENT_SCORERS) as folder:
        for name, recipe in recipes.items():
            plain = Recipe(**recipe.model_dump(exclude={"parent"}))
            card, calibration = training.fit(study, plain, seed)[0], calibrate(whole, plain)[0]
            card.source = source
            card.models = {
                one: own("signals", str, one) for one in recipe.signals if one in ("odds", "wikipedia")
            }
            for code in study.groups if "cluster" in recipe.signals else []:
                model = ClusterLayout(code).models()[method, _PARAPHRASED] / MODEL
                card.cluster_models[code] = os.path.relpath(model, EXPERIMENT_SCORERS)
            Scorer(card, estimator, calibration).save(folder / f"{name}{SUFFIX}")
            if set(recipe.signals) <= {"estimates"}:
                negations[name] = negation_table(calibration, study.groups, *read_described("negations"))
    table = agreement_table(study, recipes, predictions, seed)
    sizes = read_table(ESTIMATED / "counts.parquet").assign(families=study.claims["family"].nunique())
    with replacing(_CLAIMS / "tested") as folder:
        write_table(folder / "agreement.parquet", table[table["text"] == ""].drop(columns="text").round(6))
        write_table(
            folder / "by_language.parquet", table[table["text"] != ""].dropna(axis=1, how="all").round(6)
        )
        write_table(folder / "estimates.parquet", sizes)
        files = [file_digest(EXPERIMENT_SCORERS / f"{name}{SUFFIX}") for name in recipes]
        write_table(folder / "scorers.parquet", pd.DataFrame({"model": list(recipes), "sha256": files}))
        if negations:
            write_table(
                folder / "negations.parquet", pd.concat(negations, names=["model"]).reset_index(0).round(6)
            )


def _studies(wanted: set[str], method: str) -> list[Study]:
    """With the estimator that has seen no near copy of a claim, and with the one that is stored."""
    claims = read_table(_CLAIMS / "claims.parquet")
    groups = languages_in(claims)
    answers = [read_table(_CLAIMS / "people/shares.parquet"), read_table(_CLAIMS / "countries.parquet")]
    long = pd.concat([answers[0], answers[1].rename(columns={"country": "group"})])
    shares = long.pivot(index="claim", columns="group", values="share").astype(float).reindex(claims["id"])
    training.check_size(shares[groups])
    signals = {name: read_table(signal_path(name)) for name in sorted(wanted & {"odds", "wikipedia"})}
    if "cluster" in wanted:
        scores = read_table(_CLAIMS / "scores.parquet")
        scores = scores[(scores["method"] == method) & (scores["setting"] == _PARAPHRASED)]
        signals["cluster"] = (
            scores.pivot(index="claim", columns="language", values="score").loc[claims["id"], groups] - 0.5
        )
    return [
        assemble(claims, shares, groups, *read_described(name), signals)
        for name in ("unseen_claims", "claims")
    ]
