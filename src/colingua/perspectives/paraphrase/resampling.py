"""A paraphraser that needs no translator: a masked language model draws some of the words again."""

import unicodedata
from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import polars as pl
from langcodes import standardize_tag
from wordfreq import top_n_list

from colingua.finetune.hardware import Hardware
from colingua.perspectives.paraphrase.negation import negation_spans
from colingua.perspectives.paraphrase.settings import Resampling
from colingua.perspectives.pretrained import MAX_PIECES, WordPredictor
from colingua.text.normalize import convention_of
from colingua.text.tokens import has_analyzer, segment

_MIN_CHANCE = 0.05  # of a new piece; without one so likely, the old one stays
_COMMON_WORDS = 15_000


class _Gap(NamedTuple):
    """A hidden piece, and the rest of its word."""

    start: int
    end: int
    before: str
    after: str


class Resampler:
    def __init__(self, settings: Resampling, hardware: Hardware, seed: int) -> None:
        self.settings, self.hardware, self.seed = settings, hardware, seed
        # Models cut Chinese and Japanese words into characters, and a new one must leave a real word.
        language = convention_of(settings.language)
        self._known = (
            set(top_n_list(standardize_tag(language), _COMMON_WORDS)) if has_analyzer(language) else None
        )

    @cached_property
    def _predictor(self) -> WordPredictor:
        return WordPredictor(self.settings.model, "masked", self.hardware)

    def __call__(self, items: list[tuple[str, str]]) -> list[str]:
        """Each item is a sentence and its swapped word, which stays, as do negations, names and numbers."""
        tokenizer, texts = self._predictor.tokenizer, [text for text, _ in items]
        encoded = tokenizer(texts, truncation=True, max_length=MAX_PIECES).encodings
        words = segment(pl.Series(texts), self.settings.language).to_list()
        randoms = [np.random.default_rng([self.seed, crc32(text.encode())]) for text in texts]
        gaps = list(map(self._choose, items, encoded, words, randoms, strict=True))
        masked = [
            [tokenizer.mask_token_id if at in chosen else piece for at, piece in enumerate(one.ids)]
            for one, chosen in zip(encoded, gaps, strict=True)
        ]
        for row, chances in self._predictor.predict(masked, [list(chosen) for chosen in gaps]):
            best = chances.topk(self.settings.choices)
            draws = zip(gaps[row].values(), best.indices.tolist(), best.values.exp().tolist(), strict=True)
            for gap, pieces, weights in reversed(list(draws)):  # so that the earlier gaps stay in place
                text = texts[row]
                options = {
                    new: weight
                    for new, weight in zip(
                        (tokenizer.decode([one]).strip() for one in pieces), weights, strict=True
                    )
                    if weight >= _MIN_CHANCE and self._fits(new, text[gap.start : gap.end], gap)
                }
                if options:
                    odds = np.array(list(options.values()))
                    new = randoms[row].choice(list(options), p=odds / odds.sum())
                    texts[row] = text[: gap.start] + new + text[gap.end :]
        return texts

    def _choose(
        self, item: tuple[str, str], encoding: Any, words: list[str], random: np.random.Generator
    ) -> dict[int, _Gap]:
        """By place. Each is a whole word to the tokenizer, and no two are neighbours or in one word."""
        text, swapped = item
        kept = negation_spans(text, self.settings.language)
        kept += [
            (at, at + len(swapped))
            for at in range(len(text))
            if text[at : at + len(swapped)].lower() == swapped
        ]
        word_ids, offsets, word_at = encoding.word_ids, encoding.offsets, _word_spans(text, words)
        sizes = Counter(word_ids)
        chosen: dict[int, _Gap] = {}
        for at in random.permutation(len(offsets)).tolist():
            start, end = offsets[at]
            low, high = word_at.get(start, (0, 0))
            if (
                len(chosen) < self.settings.share * len(sizes)
                and sizes[word_ids[at]] == 1
                and start < end <= high
                and self._is_plain(text[low:high])
                and not {at - 1, at + 1} & set(chosen)
                and not any(low < last and first < high for first, last in kept)
            ):
                chosen[at] = _Gap(start, end, text[low:start], text[end:high])
                kept.append((low, high))
        return dict(sorted(chosen.items()))

    def _fits(self, new: str, old: str, gap: _Gap) -> bool:
        word = gap.before + new + gap.after
        is_usable = new not in ("", old) and self._is_plain(word)
        return is_usable and _script(new) == _script(old) and not negation_spans(word, self.settings.language)

    def _is_plain(self, word: str) -> bool:
        letters = [letter for letter in word if not unicodedata.category(letter).startswith("M")]
        is_spelt = word == word.lower() and all(
            letter.isalpha() and not letter.isnumeric() for letter in letters
        )
        return is_spelt and (self._known is None or word in self._known)


def _word_spans(text: str, words: list[str]) -> dict[int, tuple[int, int]]:
    """The span of the word that holds each character."""
    spans: dict[int, tuple[int, int]] = {}
    end = 0
    for word in filter(lambda word: word[0].isalnum(), words):
        if (start := text.find(word, end)) >= 0:
            end = start + len(word)
            spans |= dict.fromkeys(range(start, end), (start, end))
    return spans


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]
