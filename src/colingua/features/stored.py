"""Lexicons, tokenized sentences, emotion spaces and other tables as Parquet files with a format version."""

from pathlib import Path

import polars as pl

from colingua.errors import InputError
from colingua.features.emotions import EmotionSpace
from colingua.features.lexicon import Lexicon

FORMAT_VERSION = "1"


def save_lexicon(lexicon: Lexicon, path: Path) -> None:
    save_table(lexicon.entries, path, "lexicon", language=lexicon.language)


def load_lexicon(path: Path) -> Lexicon:
    entries, notes = _load_with_notes(path, "lexicon")
    return Lexicon(notes["language"], entries)


def save_sentences(sentences: pl.Series, language: str, path: Path) -> None:
    save_table(sentences.to_frame(language), path, "tokenized text")


def load_sentences(path: Path) -> pl.Series:
    """The series is named by its language, so `pl.DataFrame([one, other])` is a pair's parallel text."""
    return load_table(path, "tokenized text").to_series()


def save_emotion_space(space: EmotionSpace, path: Path) -> None:
    save_table(space.words, path, "emotion space", language=space.language, space=space.space)


def load_emotion_space(path: Path) -> EmotionSpace:
    words, notes = _load_with_notes(path, "emotion space")
    return EmotionSpace(notes["language"], notes["space"], words)


def save_table(table: pl.DataFrame, path: Path, kind: str, **notes: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    table.rechunk().write_parquet(path, metadata={"kind": kind, "format_version": FORMAT_VERSION} | notes)


def load_table(path: Path, kind: str) -> pl.DataFrame:
    return _load_with_notes(path, kind)[0]


def _load_with_notes(path: Path, kind: str) -> tuple[pl.DataFrame, dict[str, str]]:
    try:
        with path.open("rb") as file:  # Polars would take brackets in a name for a pattern
            notes = pl.read_parquet_metadata(file)
            if (notes.get("kind"), notes.get("format_version")) != (kind, FORMAT_VERSION):
                raise InputError(f"{path}: not a stored {kind} of format {FORMAT_VERSION}. Build it again.")
            file.seek(0)
            return pl.read_parquet(file), notes
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path}: not a readable Parquet file ({error}).") from error
