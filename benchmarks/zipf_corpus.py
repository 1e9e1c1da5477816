"""A seeded synthetic corpus whose vocabulary keeps growing with its size, as that of real text does.

Words are drawn by their frequency in wordfreq's list. Some are coined from a Zipfian tail, and some are
followed by a fixed partner, so that there are collocations to find.
"""

from pathlib import Path

import numpy as np
import polars as pl
from langcodes import standardize_tag
from wordfreq import get_frequency_dict

from colingua.corpora.conllu import Sentence, Token, Word

MEAN_WORDS = 18
_BATCH = 50_000
_COINED, _PARTNERED, _COMMA = 0.04, 0.15, 0.05
_UNSPACED = {"jpn", "zho"}
_TAGS = ["NOUN"] * 4 + ["VERB"] * 2 + ["ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "NUM", "PRON", "PROPN"]


def write_corpus(path: Path, sentences: int, language: str = "eng", seed: int = 0) -> Path:
    """Write `sentences` lines in the Leipzig format."""
    frequencies = get_frequency_dict(standardize_tag(language))
    vocabulary, weights = pl.Series(list(frequencies)), np.array(list(frequencies.values()))
    weights /= weights.sum()
    partners = np.random.default_rng(0).choice(len(weights), len(weights), p=weights)
    random = np.random.default_rng([1, seed])
    with path.open("wb") as file:
        for start in range(0, sentences, _BATCH):
            lengths = 3 + random.negative_binomial(4, 4 / (MEAN_WORDS + 1), min(_BATCH, sentences - start))
            ids = random.choice(len(weights), lengths.sum(), p=weights)
            for _ in range(2):  # twice, which makes trigrams as well
                followers = np.flatnonzero(random.random(len(ids) - 1) < _PARTNERED / 2) + 1
                ids[followers] = partners[ids[followers - 1]]
            text = _sentences(
                _coin(vocabulary, ids, random), lengths, "" if language in _UNSPACED else " ", random
            )
            table = text.to_frame().with_row_index(offset=start + 1)
            table.write_csv(file, separator="\t", include_header=False, quote_style="never")
    return path


def label(sentences: list[list[str]]) -> list[Sentence]:
    """A treebank over tokenized sentences, with arbitrary tags that depend on the word. For timing only."""

    def token(form: str) -> Token:
        tag = _TAGS[sum(form.lower().encode()) % len(_TAGS)] if form[-1].isalnum() else "PUNCT"
        return Token(form, [Word(form, "_", tag, "_", None, "_", 0)], True)

    return [Sentence(" ".join(forms), [token(form) for form in forms]) for forms in sentences]


def _coin(vocabulary: pl.Series, ids: np.ndarray, random: np.random.Generator) -> pl.Series:
    places = np.flatnonzero(random.random(len(ids)) < _COINED)
    ranks = random.zipf(1.1, len(places))
    stems, endings = (vocabulary.gather(part % 20_000 + 1_000) for part in divmod(ranks, 20_000))
    return vocabulary.gather(ids).scatter(places, stems + endings)


def _sentences(words: pl.Series, lengths: np.ndarray, space: str, random: np.random.Generator) -> pl.Series:
    commas = pl.Series(["", ","]).gather((random.random(len(words)) < _COMMA).astype(np.int8))
    table = pl.DataFrame({"sentence": np.repeat(np.arange(len(lengths)), lengths), "word": words + commas})
    text = table.group_by("sentence", maintain_order=True).agg(pl.col("word").str.join(space))["word"]
    return text.str.head(1).str.to_uppercase() + text.str.slice(1).str.strip_chars_end(",") + "."
