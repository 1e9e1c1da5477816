"""`colingua.rank`: which languages to train on for a target, why, and how sure that is."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from colingua.errors import InputError, file_errors_as_input_errors
from colingua.languages.lookup import look_up, namesake_note, readable_name
from colingua.ranking import caveats
from colingua.ranking.answer import Ranking
from colingua.ranking.card import Card
from colingua.ranking.gaussian_process import GaussianProcess
from colingua.ranking.outlook import Outlook
from colingua.ranking.question import ByLanguage, Question
from colingua.ranking.rows import is_always_known
from colingua.ranking.scorers import StoredRanker, load_stored
from colingua.ranking.signature import signature
from colingua.ranking.tasks import ANY, shipped_path, task_named

if TYPE_CHECKING:
    from colingua.corpora.pair_tables import Table


@file_errors_as_input_errors()
def rank(
    target: str,
    task: str | None = None,
    *,
    model: str | Path | StoredRanker | None = None,
    candidates: Iterable[str] | None = None,
    sizes: ByLanguage | None = None,
    texts: str | Path | None = None,
    features: Table | None = None,
    measured: ByLanguage | None = None,
    lower_is_better: bool = False,
    encoding: str = "utf-8",
    decimal: str | None = None,
) -> Ranking:
    """Rank source languages for `target`, with the ranker of a `task` or a `model` from `colingua.fit`.

    `sizes` (training examples) and `measured` (scores on the target) are numbers by language, or a table.
    `texts` is a folder with each language's task text, and `features` a table of pair features.
    """
    if task is not None and model is not None:
        raise InputError("give a task or a model, not both.")
    found = look_up(target)
    if model is None:
        task = task_named(ANY if task is None else task)
        model = shipped_path(task)
    ranker, card = _load(model)
    if lower_is_better and not card.lower_is_better:
        if not (card.relative and measured is not None):
            raise InputError(
                f"higher is better for this ranker's {card.metric}. Lower can be better for scores measured "
                f"with the task {ANY}, and for a ranker that is fitted that way."
            )
        card = card.model_copy(update={"lower_is_better": True})

    question = Question(ranker, card, found, encoding, decimal, notes=namesake_note(target))
    question.add_data(sizes, texts, features)
    if measured is not None:
        question.add_measured(measured)
    if lower_is_better and card.relative and not question.measured:
        raise InputError("measured: holds no score, so lower can't be better.")
    if isinstance(candidates, str):
        candidates = [name for name in candidates.split(",") if name.strip()]
    sources = question.candidates(candidates)
    outlook = Outlook(question, sources)
    ranking = outlook.ranking()

    has_pair_features = any(name in ranker.features and not is_always_known(name) for name in question.values)
    record = card.record if has_pair_features else card.record_without_pair_features
    digest = hashlib.sha256(ranker.model_dump_json().encode()).hexdigest()[:8]
    return Ranking(
        target=found.code,
        target_name=readable_name(found.code),
        task=task,
        metric="score" if card.relative and question.measured else card.metric,
        lower_is_better=card.lower_is_better,
        ranking=ranking,
        try_next=outlook.try_next(),
        missing_features=outlook.missing_features(),
        held_out=record,
        notes=[
            *dict.fromkeys(question.notes),
            *caveats.about_task(question, task),
            *caveats.about_benchmark(question, ranking),
            *caveats.about_target(question),
            *caveats.about_data(question, sources),
            *outlook.notes,
            *caveats.about_record(question, record),
        ],
        credit=card.credit,
        signature=signature(task=task or "own", ranker=digest),
    )


def _load(model: str | Path | StoredRanker) -> tuple[GaussianProcess, Card]:
    stored = model if isinstance(model, StoredRanker) else load_stored(Path(model))
    if not isinstance(stored.scorer, GaussianProcess):
        origin = "the model" if stored is model else model
        raise InputError(f"{origin}: this kind of ranker gives no intervals. Make one with colingua fit.")
    return stored.scorer, stored.card
