"""What every grammar gives, and the rules for a language that has none of its own."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from colingua.perspectives.antonyms import Antonyms
from colingua.perspectives.spelling import uses
from colingua.text.tagging.tagger import TaggedToken, Tagger


class Swap(NamedTuple):
    negative: str
    word: str  # in lower case, and without an ending that inflects
    antonym: str


class Grammar:
    """It puts the antonym in as the lexicon spells it. Where adjectives inflect, list each form."""

    def __init__(self, antonyms: Antonyms, tagger: Tagger) -> None:
        self.antonyms, self.tagger = antonyms, tagger

    def cues(self) -> list[str]:
        """A sentence that holds none of these has no swap, and need not be tagged."""
        return list(self.antonyms)

    def swaps(self, sentences: pl.Series) -> list[list[Swap]]:
        return [
            [
                swap
                for start, end in spans
                for swap in self.replace(sentence[:start], sentence[start:end], sentence[end:])
                if not uses(sentence, swap.antonym)  # "hot or cold" would become "hot or hot"
            ]
            for sentence, spans in zip(sentences.to_list(), self.adjectives(sentences), strict=True)
        ]

    def adjectives(self, sentences: pl.Series) -> Iterable[Iterable[tuple[int, int]]]:
        """Where each sentence's adjectives start and end."""
        return map(_adjective_spans, sentences.to_list(), self.tagger.tag(sentences), strict=True)

    def replace(self, before: str, word: str, after: str) -> Iterator[Swap]:
        for antonym in self.antonyms.get(word.lower(), []):
            yield Swap(before + cased_like(word, antonym) + after, word.lower(), antonym)


def cased_like(model: str, text: str) -> str:
    return text[0].upper() + text[1:] if model[0].isupper() else text


def _adjective_spans(sentence: str, tokens: list[TaggedToken]) -> Iterator[tuple[int, int]]:
    end = 0
    for text, tags in tokens:
        if (start := sentence.find(text, end)) < 0 or any(map(str.isalnum, sentence[end:start])):
            continue  # a mark that the tagger has respelt
        end = start + len(text)
        if tags == ("ADJ",) and not _is_part_of_a_name(sentence[:start], text, sentence[end:]):
            yield start, end


def _is_part_of_a_name(before: str, word: str, after: str) -> bool:
    in_compound = before.endswith("-") or after.startswith("-")
    return in_compound or (word[0].isupper() and (bool(before) or after.lstrip()[:1].isupper()))
