"""A fast tagger for any language with a treebank: a linear-chain CRF, by CRFsuite."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import polars as pl

from colingua.corpora.conllu import Sentence
from colingua.corpora.digests import file_digest
from colingua.errors import InputError, needs_extra
from colingua.text.normalize import convention_of
from colingua.text.tagging.alignment import gold_tags
from colingua.text.tagging.tagger import Tag, TaggedToken
from colingua.text.tokens import segment

FORMAT = 1  # raise it when the features or the tokens change
_WEIGHTS, _DESCRIPTION = "weights.crfsuite", "tagger.json"
_TRAINING = {"c1": 0.05, "c2": 0.02, "max_iterations": 60}
_NO_WORD = "_"


def train_crf(treebank: Sequence[Sentence], language: str, folder: Path) -> None:
    """Train on the tokens that our tokenizer finds in the treebank's raw text, and save into `folder`."""
    with needs_extra("text"):
        from pycrfsuite import Trainer
    sentences = segment(
        pl.Series([sentence.text for sentence in treebank], dtype=pl.String), language
    ).to_list()
    trainer = Trainer("lbfgs", _TRAINING, verbose=False)
    for tokens, tags in zip(sentences, gold_tags(treebank, sentences, language), strict=True):
        trainer.append(_features(tokens), ["+".join(words) or _NO_WORD for words in tags])
    folder.mkdir(parents=True, exist_ok=True)
    trainer.train(str(folder / _WEIGHTS))
    description = json.dumps(_describe(folder, language), indent=2)
    (folder / _DESCRIPTION).write_text(description + "\n", "utf-8", newline="\n")


def load(language: str, folder: Path | None) -> Tag:
    with needs_extra("text"):
        from pycrfsuite import Tagger
    if folder is None:
        raise InputError(f"The crf tagger for {language} needs a model. Train one from a CoNLL-U treebank.")
    _check(folder, language)
    model = Tagger()
    model.open(str(folder / _WEIGHTS))
    words = {label: () if label == _NO_WORD else tuple(label.split("+")) for label in model.labels()}

    def tag(sentences: pl.Series) -> list[list[TaggedToken]]:
        return [
            [
                TaggedToken(text, words[label])
                for text, label in zip(tokens, model.tag(_features(tokens)), strict=True)
            ]
            for tokens in segment(sentences, language).to_list()
        ]

    return tag


def _describe(folder: Path, language: str) -> dict[str, object]:
    return {"format": FORMAT, "language": convention_of(language), "sha256": file_digest(folder / _WEIGHTS)}


def _check(folder: Path, language: str) -> None:
    """CRFsuite trusts its files, and would crash on a damaged one."""
    try:
        stored, expected = json.loads((folder / _DESCRIPTION).read_bytes()), _describe(folder, language)
        wrong = [
            f"{key} is {stored[key]}, not {value}" for key, value in expected.items() if stored[key] != value
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder}: not a trained tagger ({error}).") from error
    if wrong:
        raise InputError(f"{folder}: the tagger's {wrong[0]}. Train it again.")


def _features(tokens: list[str]) -> list[list[str]]:
    words = ["<s>", "<s>", *(token.lower() for token in tokens), "</s>", "</s>"]
    return [
        [
            *_spelling(token, i == 0),
            "-2=" + words[i],
            "-1=" + words[i + 1],
            "+1=" + words[i + 3],
            "+2=" + words[i + 4],
            "-1$=" + words[i + 1][-2:],
            "+1$=" + words[i + 3][-2:],
        ]
        for i, token in enumerate(tokens)
    ]


@lru_cache(maxsize=100_000)
def _spelling(token: str, first: bool) -> tuple[str, ...]:
    word = token.lower()
    shape = (token[0].isupper(), token.isupper(), token[0].isalnum(), any(map(str.isdigit, token)), first)
    return (
        "bias",
        "word=" + word,
        "shape=" + "".join("01"[flag] for flag in shape),
        f"length={min(len(word), 6)}",
        *("^" + word[:size] for size in range(1, min(len(word), 4) + 1)),
        *("$" + word[-size:] for size in range(1, min(len(word), 5) + 1)),
    )
