"""A language's corpora and parallel texts, raw and tokenized."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from colingua.corpora.parallel import read_side
from colingua.corpora.sentences import read_sentences
from colingua.features.per_language.files import LanguageFiles
from colingua.features.stored import load_sentences, save_sentences
from colingua.text.splitting import split_sentences
from colingua.text.tokens import tokenize

MAX_PARALLEL = 200_000  # lines of each text; LTQ's interval is set by its expressions long before that
_SAMPLE = 100_000  # sentences of each corpus, from which word frequencies are taken


class Tokens(NamedTuple):
    sample: pl.Series
    parallel: dict[str, pl.Series]

    def save(self, folder: Path, language: str) -> None:
        save_sentences(self.sample, language, folder / "sample.parquet")
        for name, sentences in self.parallel.items():
            save_sentences(sentences, language, folder / "parallel" / f"{name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> Tokens:
        return cls(load_sentences(folder / "sample.parquet"), load_parallel(folder))


def load_parallel(folder: Path) -> dict[str, pl.Series]:
    return {path.stem: load_sentences(path) for path in sorted(folder.glob("parallel/*.parquet"))}


def sentences_of(paths: list[Path], files: LanguageFiles, language: str) -> Iterator[pl.Series]:
    for batch in read_sentences(*files.at(paths), format=files.corpus_format, encoding=files.encoding):
        yield split_sentences(batch, language) if files.split_sentences else batch


def read_tokens(files: LanguageFiles, language: str) -> Tokens:
    parallel = {
        name: tokenize(read_side(files.folder / path, language, files.encoding).head(MAX_PARALLEL), language)
        for name, path in files.parallel.items()
    }
    heads = [
        _head(sentences_of(paths, files, language)) for paths in (files.corpus, files.second_corpus) if paths
    ]
    sample = [tokenize(head, language) for head in heads] or list(parallel.values())
    return Tokens(pl.concat(sample) if sample else no_sentences(), parallel)


def no_sentences() -> pl.Series:
    return pl.Series(dtype=pl.List(pl.String))


def _head(batches: Iterator[pl.Series]) -> pl.Series:
    head = pl.Series(dtype=pl.String)
    for batch in batches:
        if len(head.append(batch)) >= _SAMPLE:
            break
    return head.head(_SAMPLE)
