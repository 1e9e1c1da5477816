"""How well a tagger does on the raw text of a held-out treebank."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from math import nan
from pathlib import Path
from typing import NamedTuple

import polars as pl

from colingua.corpora.conllu import Sentence, read_conllu
from colingua.errors import InputError
from colingua.text.tagging.alignment import gold_tags
from colingua.text.tagging.tagger import Tagger


class Accuracy(NamedTuple):
    accuracy: float  # the share of the treebank's words that were found and given the right tag
    pronoun_f1: float
    verb_f1: float
    words: int
    sentences: int


def measure_accuracy(tagger: Tagger, treebank: Sequence[Sentence]) -> Accuracy:
    """Tag the raw sentences, so that errors of tokenizing count too."""
    tagged = tagger.tag(pl.Series([sentence.text for sentence in treebank], dtype=pl.String))
    gold = gold_tags(treebank, [[token.text for token in tokens] for tokens in tagged], tagger.language)
    pairs = Counter(
        pair
        for tokens, answers in zip(tagged, gold, strict=True)
        for token, answer in zip(tokens, answers, strict=True)
        for pair in zip_longest(token.tags, answer)
    )

    def f1(tag: str) -> float:
        mentions = sum(count * pair.count(tag) for pair, count in pairs.items())
        return 2 * pairs[tag, tag] / mentions if mentions else nan

    words = sum(len(sentence.words) for sentence in treebank)
    right = sum(count for (given, answer), count in pairs.items() if given == answer)
    return Accuracy(right / words, f1("PRON"), f1("VERB"), words, len(treebank))


def read_train_and_test(
    train: Sequence[Path], test: Path | None = None, encoding: str = "utf-8"
) -> tuple[list[Sentence], list[Sentence]]:
    """Training and held-out sentences, with no text in both. Without `test`, the last fifth is held out."""
    training = [sentence for path in train for sentence in read_conllu(path, encoding)]
    if test:
        testing = list(read_conllu(test, encoding))
    else:
        cut = len(training) - len(training) // 5  # in one piece, so that documents are not shared
        training, testing = training[:cut], training[cut:]
    seen = {sentence.text for sentence in training}
    held_out = [sentence for sentence in testing if sentence.text not in seen]
    if not held_out:
        files = ", ".join(map(str, [test] if test else train))
        raise InputError(f"{files}: no sentence is left to test on that is not also trained on.")
    return training, held_out
