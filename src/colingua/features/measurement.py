"""`colingua.pair_features`: LCR, LTQ and ESD from a user's own corpora, dictionaries and parallel text."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from pydantic import Field, NonNegativeInt
from tqdm import tqdm

from colingua.corpora.cache import code_version, once
from colingua.corpora.settings import Settings, read_plan, typed
from colingua.errors import file_errors_as_input_errors
from colingua.features.lexicon import PIVOT
from colingua.features.pair_values import language_table, pair_table
from colingua.features.per_language.context import prepare_context
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.inspection import inspect_files, refuse_faults
from colingua.features.per_language.prepared import Prepared
from colingua.features.per_language.settings import EsdSettings, LcrSettings, LtqSettings
from colingua.features.per_language.texts import read_tokens
from colingua.features.per_language.vectors import prepare_vectors
from colingua.features.per_language.words import prepare_words
from colingua.languages.fields import ByCode


class _Plan(Settings):
    languages: ByCode[LanguageFiles] = Field(min_length=2)
    lcr: LcrSettings = LcrSettings()
    ltq: LtqSettings = LtqSettings()
    esd: EsdSettings = EsdSettings()
    seed: NonNegativeInt = 0


@dataclass(frozen=True)
class PairFeatures:
    pairs: pd.DataFrame
    languages: pd.DataFrame

    def to_dict(self) -> dict[str, Any]:
        """With None for a missing value."""
        return {name: json.loads(table.to_json(orient="records")) for name, table in vars(self).items()}


@file_errors_as_input_errors()
def pair_features(plan: str | Path | Mapping[str, Any], *, cache: str | Path | None = None) -> PairFeatures:
    """Measure every pair of the languages in `plan`, a YAML file or a mapping that names their files.

    With a `cache` folder, an interrupted call resumes, and a later one computes only what is new.
    """
    values, origin, base = read_plan(plan)
    settings = typed(values, _Plan, origin)
    languages = {
        code: files.model_copy(update={"folder": base / files.folder})
        for code, files in settings.languages.items()
    }
    english = read_tokens(languages[PIVOT], PIVOT) if PIVOT in languages else None
    refuse_faults(
        pd.concat(
            [inspect_files(files, code, english) for code, files in languages.items()], ignore_index=True
        )
    )

    with TemporaryDirectory() as scratch:
        store, prepared = Path(cache or scratch, code_version()), []
        for code, files in tqdm(languages.items(), unit="language", leave=False, delay=2):
            own, pivot = (code, _state(files)), _state(languages[PIVOT]) if english else None
            context = once(
                store,
                (own, settings.lcr, settings.seed),
                partial(prepare_context, files, code, settings.lcr, settings.seed),
            )
            top = settings.ltq.expressions
            words = once(store, (own, pivot, top), partial(prepare_words, files, code, english, top))
            vectors = once(
                store,
                (own, pivot, settings.esd),
                partial(prepare_vectors, files, english, settings.esd, words),
            )
            prepared.append(Prepared(code, context, words, vectors))
        return PairFeatures(
            pair_table(prepared, settings.ltq, settings.esd, store / "pairs"), language_table(prepared)
        )


def _state(files: LanguageFiles) -> object:
    models = sorted((files.folder / files.stanza_models).rglob("*.pt")) if files.stanza_models else []
    paths = [*files.all_paths(), *models]
    return files, [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
