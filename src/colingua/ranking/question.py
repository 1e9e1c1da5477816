"""What a user asks of a ranker: the target, the candidates, and what is known of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from colingua.errors import InputError
from colingua.features.distances import uriel_distances
from colingua.languages.catalogue import entry, variety_of
from colingua.languages.likeness import described_as
from colingua.languages.lookup import Found, look_up, namesake_note, readable_name
from colingua.ranking.card import Card
from colingua.ranking.gaussian_process import GaussianProcess
from colingua.ranking.rows import Rows, Side

if TYPE_CHECKING:
    import pandas as pd

    from colingua.corpora.pair_tables import Table
    from colingua.ranking.own_files import OwnFiles

type ByLanguage = "Mapping[str, float] | pd.Series | Table"
SIZE = "source_size"
MAX_CANDIDATES = 1000


@dataclass
class Question:
    """Sources go by the ranker's own codes, so that a user's `cmn` is its `zho`."""

    ranker: GaussianProcess
    card: Card
    target: Found
    encoding: str = "utf-8"
    decimal: str | None = None
    values: dict[str, dict[str, float]] = field(default_factory=dict)  # the user's own, by feature and source
    measured: dict[str, float] = field(default_factory=dict)
    spelling: dict[str, str] = field(default_factory=dict)  # the user's code for a source
    notes: list[str] = field(default_factory=list)  # on how the input was read

    @property
    def sizes(self) -> dict[str, float]:
        return self.values.get(SIZE, {})

    @property
    def replaced(self) -> set[str]:
        """Sources whose benchmark data set gives way to the user's. One's own ranker knows one's own data."""
        return {source for source in self.sizes if self.card.credit and not self.is_target(source)}

    def is_target(self, code: str) -> bool:
        return variety_of(code) == variety_of(self.target.code)

    def add_data(self, sizes: ByLanguage | None, texts: str | Path | None, features: Table | None) -> None:
        columns = self._files.texts(Path(texts)) if texts is not None else {}
        columns |= self._files.features(features) if features is not None else {}
        self.values = {name: self._by_source(values, name) for name, values in columns.items() if values}
        if sizes is not None:
            found = self._files.sizes(sizes) if _is_table(sizes) else self._numbers(sizes, "sizes")
            self.values[SIZE] = self.sizes | self._by_source(found, "sizes")
        if empty := [source for source, size in self.sizes.items() if size < 1]:
            raise InputError(
                f"sizes: {empty[0]} has {self.sizes[empty[0]]:g} examples, and needs at least 1."
            )

    def add_measured(self, scores: ByLanguage) -> None:
        found = self._files.measured(scores) if _is_table(scores) else self._numbers(scores, "measured")
        self.measured = self._by_source(found, "measured")
        if any(abs(score) > 1e15 for score in self.measured.values()):
            raise InputError("measured: a score is beyond the limit of 1e15.")
        if any(map(self.is_target, self.measured)):
            raise InputError(
                f"measured: {self.target.code} is the target. Give the scores of other sources on it."
            )

    def candidates(self, wanted: Iterable[str] | None) -> list[str]:
        """By default the ranker's sources, and every language that the user has told of."""
        if wanted is None:
            found = {*self.ranker.merit.sources, *self.measured}.union(*self.values.values())
        else:
            found = {self._source(self._code(language)) for language in wanted}
        sources = sorted(source for source in found if not self.is_target(source))
        if not sources:
            raise InputError(
                f"candidates: name a language other than the target, {readable_name(self.target.code)}."
            )
        if len({*sources, *self.measured}) > MAX_CANDIDATES:
            raise InputError(f"candidates: there are more than the limit of {MAX_CANDIDATES:,}. Name fewer.")
        return sources

    def usual_rows(self) -> Rows:
        """The ranker's own sources with their own data sets, against which standings are measured."""
        sources = [source for source in self.ranker.merit.sources if not self.is_target(source)]
        of_pairs = {
            name: values for name, values in self.values.items() if not name.startswith(("source_", "size_"))
        }
        return self._rows(sources or self.ranker.merit.sources, of_pairs | self.card.source_values)

    def rows(self, sources: list[str]) -> Rows:
        values, replaced = dict(self.values), self.replaced
        for name, stored in self.card.source_values.items():
            kept = {source: value for source, value in stored.items() if source not in replaced}
            values[name] = kept | values.get(name, {})
        return self._rows(sources, values)

    def _rows(self, sources: list[str], values: dict[str, dict[str, float]]) -> Rows:
        # As in training, a language goes by its own code wherever URIEL places that.
        *codes, target = (
            code if entry(code).families else described_as(code) for code in [*sources, self.target.code]
        )
        given = {name: matrix[:, 0] for name, matrix in uriel_distances(codes, [target]).items()}
        for name, known in values.items():
            given[name] = np.array([known.get(source, np.nan) for source in sources])
        target_sizes = [size for source, size in self.sizes.items() if self.is_target(source)]
        if target_sizes and SIZE in given:
            given["size_ratio"] = given[SIZE] / target_sizes[0]
        used = {name: given.get(name, np.full(len(sources), np.nan)) for name in self.ranker.features}
        return Rows(Side.of(sources), Side.of(["-".join(filter(None, self.target))] * len(sources)), used)

    def _source(self, code: str) -> str:
        known = self.ranker.merit.sources
        source = (
            code
            if code in known
            else next((one for one in known if variety_of(one) == variety_of(code)), code)
        )
        self.spelling[source] = code
        return source

    def _by_source(self, values: Iterable[tuple[str, float]], origin: str) -> dict[str, float]:
        found: dict[str, float] = {}
        for code, value in values:
            if found.setdefault(self._source(code), value) != value:
                raise InputError(f"{origin}: {readable_name(code)} stands twice, with different values.")
        return found

    def _code(self, language: str) -> str:
        code = look_up(language).code
        self.notes += namesake_note(language)
        return code

    def _numbers(self, values: Any, origin: str) -> list[tuple[str, float]]:
        if not hasattr(values, "items"):
            raise InputError(f"{origin}: give numbers by language, as {{'deu': 70}}, or a table.")
        for language, value in values.items():
            if not isinstance(value, Real) or not math.isfinite(value):
                raise InputError(f"{origin}: {language} has {value!r}, which is not a number.")
        return [(self._code(language), float(value)) for language, value in values.items()]

    @cached_property
    def _files(self) -> OwnFiles:
        from colingua.ranking.own_files import OwnFiles  # which loads pandas

        return OwnFiles(self.target.code, self.encoding, self.decimal, self.notes)


def _is_table(values: ByLanguage) -> TypeGuard[Table]:
    return isinstance(values, str | Path) or hasattr(type(values), "columns")  # without loading pandas
