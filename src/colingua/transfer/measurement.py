"""`colingua.transfer_scores`: zero-shot transfer between a user's own data sets."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from colingua.corpora.cache import code_version, once
from colingua.corpora.settings import Settings, read_plan, typed
from colingua.errors import file_errors_as_input_errors, needs_extra
from colingua.finetune.encoder_settings import EncoderSettings
from colingua.transfer.digests import digest_of
from colingua.transfer.grid import COLLAPSED_SHARE, language_table, with_features
from colingua.transfer.plan import PLANS
from colingua.transfer.splits import split_languages, testing_part, training_part
from colingua.transfer.task import TaskName, task_named


@dataclass(frozen=True)
class TransferScores:
    scores: pd.DataFrame
    languages: pd.DataFrame
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """With None for a missing value."""
        tables = {"scores": self.scores, "languages": self.languages}
        records = {name: json.loads(table.to_json(orient="records")) for name, table in tables.items()}
        return records | {"notes": self.notes}


@file_errors_as_input_errors()
def transfer_scores(
    plan: str | Path | Mapping[str, Any], *, cache: str | Path | None = None
) -> TransferScores:
    """Train on each language of `plan`, a YAML file or a mapping, and score each model on every language.

    With a `cache` folder, an interrupted call resumes, and a later one computes only what is new.
    """
    values, origin, base = read_plan(plan)
    name: str = typed(values, TaskName, origin, ["task"])  # type: ignore[arg-type]
    settings = typed(values, PLANS[name], origin)
    languages = {
        code: files.model_copy(update={"folder": base / files.folder})
        for code, files in settings.languages.items()
    }
    model, encoder_files = _located(settings.model, base)
    splits = split_languages(settings.task, languages, settings.sampling, settings.seed)

    with needs_extra("neural"):  # after the checks, since torch takes seconds
        from colingua.finetune.engine import Run
        from colingua.finetune.hardware import Hardware
        from colingua.transfer.cells import score_cells
        from colingua.transfer.source import train_source

    task, hardware = task_named(settings.task), Hardware.choose(settings.hardware)
    with TemporaryDirectory() as scratch:
        store, sources = Path(cache or scratch, code_version()), {}
        checkpoints = store / "checkpoints" if cache else None
        for code, table in splits.items():
            if len(examples := training_part(table)):
                run = Run(settings.training, hardware, settings.seed, f"training {code}", checkpoints)
                key = (digest_of(examples), model, encoder_files, run.settings, run.seed, str(hardware))
                sources[code] = once(store, key, partial(train_source, task, examples, model, run))
        tests = {code: testing_part(table) for code, table in splits.items()}
        cells = score_cells(task, sources, tests, hardware, store / "cells")
        kinds = {code: files.kind for code, files in languages.items()}
        by_language = language_table(cells, splits, kinds, sources)

    collapsed = by_language.loc[by_language["score_top_share"] >= COLLAPSED_SHARE, "language"].tolist()
    scores = with_features(cells, splits)
    notes = [
        f"{code} is left out as a source: its model predicts one class on its own test set. "
        "Try more epochs, another learning rate or another seed."
        for code in collapsed
    ]
    return TransferScores(
        scores[~scores["source"].isin(collapsed)].reset_index(drop=True), by_language, notes
    )


def _located(model: Settings, base: Path) -> tuple[Settings, list[int]]:
    """An encoder's folder is relative to the plan. Its files may change under the same name."""
    if not (isinstance(model, EncoderSettings) and (folder := (base / model.encoder).resolve()).is_dir()):
        return model, []
    changed = [path.stat().st_mtime_ns for path in sorted(folder.iterdir())]
    return model.model_copy(update={"encoder": str(folder)}), changed
