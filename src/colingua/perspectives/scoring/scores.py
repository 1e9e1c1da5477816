"""`colingua.score`: each group's estimated share of agreement with some claims."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from colingua.errors import InputError, file_errors_as_input_errors, needs_extra
from colingua.perspectives.scoring.answer import Scores
from colingua.perspectives.scoring.claim_input import gather_claims
from colingua.perspectives.scoring.claim_sources import Claims
from colingua.perspectives.scoring.corpus import Corpora, corpus_paths
from colingua.perspectives.scoring.scorer import DEFAULT, Scorer, predict
from colingua.perspectives.scoring.study import Described
from colingua.perspectives.scoring.texts import first_texts

_BLOCK = 2_000  # claims whose vectors are in memory at once


@file_errors_as_input_errors()
def score(
    claims: Claims,
    *,
    model: str | Path | Scorer = DEFAULT,
    language: str | None = None,
    corpus: Corpora | None = None,
    sort: bool = False,
    by_topic: bool = False,
    device: str = "auto",
    sheet: str | None = None,
    encoding: str = "utf-8",
    corpus_encoding: str = "utf-8",
) -> Scores:
    """`claims` is a claim, a mapping of its translations, a list of either, a DataFrame, or a file.

    `model` is a scorer, its file, or the name of one that this folder's experiment made. `corpus` adds
    sentences for and against. `sort` puts the claims that divide the groups most first.
    """
    scorer = model if isinstance(model, Scorer) else Scorer.find(model)
    table, notes = gather_claims(claims, scorer.languages, language=language, sheet=sheet, encoding=encoding)
    corpora = {} if corpus is None else corpus_paths(corpus, scorer.card.groups)
    needed = [group for signal, group in scorer.calibration.slopes.index if signal == "wikipedia"]
    if lacking := [group for group in needed if group not in corpora]:
        raise InputError(f"this scorer reads each community's text: give --corpus {lacking[0]}=PATH.")
    if by_topic and (table["topic"] == "").all():
        raise InputError("to be grouped by topic, the claims need a column named topic.")

    parts, evidence = zip(*_scored(table, scorer, corpora, device, corpus_encoding), strict=True)
    scored = pd.concat(parts)
    scored["disagreement"] = scored[scorer.card.differences()].abs().max(axis=1).fillna(0.0)
    if sort:
        scored = scored.sort_values("disagreement", ascending=False, kind="stable")
    if by_topic:
        topics = scored.groupby("topic", sort=False)
        rank = -topics["disagreement"].transform("mean") if sort else 0
        order = pd.DataFrame({"rank": rank, "first": topics.ngroup()}).sort_values(["rank", "first"])
        scored = scored.loc[order.index]
    found = pd.concat(evidence, ignore_index=True) if corpora else None
    if found is not None:
        found.attrs["groups"] = list(corpora)
    return Scores(scored, found, scorer.card, notes)


def _scored(
    claims: pd.DataFrame, scorer: Scorer, corpora: dict[str, Path], device: str, encoding: str
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame | None]]:
    with needs_extra("score"):  # only now, so that bad input is refused at once
        from colingua.perspectives.scoring import evidence, signals

    card, settings, hardware = scorer.card, scorer.estimator.card.settings, signals.hardware_for(device)
    starts = range(0, len(claims), _BLOCK)
    for start in tqdm(
        starts, "scoring", unit_scale=_BLOCK, unit="claim", leave=False, disable=len(starts) < 2
    ):
        block = claims.iloc[start : start + _BLOCK]
        read = first_texts(block, scorer.languages)
        languages, described = read["language"], signals.estimated(read, scorer.estimator, hardware)
        others, shown = {}, None
        if corpora:
            judge = card.models.get("wikipedia", evidence.ENTAILMENT)
            weighed = evidence.weigh(block, corpora, settings, judge, hardware, encoding)
            others["wikipedia"] = evidence.balance(weighed, len(block), list(corpora))
            shown = evidence.strongest(weighed.assign(row=weighed["row"] + start))
        if "odds" in card.recipe.signals:
            others["odds"] = signals.odds(block, card.models["odds"], hardware)
        if "cluster" in card.recipe.signals:
            folders = {group: scorer.folder / path for group, path in card.cluster_models.items()}
            others["cluster"] = signals.cluster(block, folders, hardware)
        columns = pd.concat({"estimates": described.signals["estimates"]} | others, axis=1)
        numbers = predict(card, scorer.calibration, Described(described.points, columns), languages)
        texts = block.drop(columns=["id", "topic"])
        first = texts.to_numpy()[range(len(block)), texts.columns.get_indexer(languages)]
        head = block[["id", "topic"]].assign(claim=first, language=languages)
        yield pd.concat([head, texts.add_prefix("text_"), numbers.set_axis(block.index)], axis=1), shown
