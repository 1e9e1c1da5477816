"""Splitting off the little words that are written together with their neighbour."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from math import prod
from typing import NamedTuple

from colingua.errors import needs_extra
from colingua.text.normalize import SUFFIX_MARK, ZWNJ


class Splitter(NamedTuple):
    candidates: str  # a pattern that every token which may split contains
    split: Callable[[str], str]  # puts spaces into one token


def _by_pattern(candidates: str, cuts: str) -> Splitter:
    pattern = re.compile(cuts, re.IGNORECASE)
    return Splitter(candidates, lambda token: pattern.sub(r"\g<0> ", token))


_ENGLISH = r"\w(?=(?:n't|'(?:s|re|ve|ll|d|m))(?:'|$))"
_FRENCH = (
    r"(?<![\w-])(?:[cçdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'"
    r"|(?<!-t)(?<!rendez)(?=-(?:t-)?(?:je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|lui|y|en|les?)$)"
)
_ITALIAN = r"^(?:[cdlmnstv]|un|all|dall|dell|nell|sull|quest|quell)'"

# A clitic's weight is the largest frequency, relative to the stem's, that the stem with that clitic is
# taken to reach. A form that is commoner than that is a word of its own: وقت "time" is not و + قت.
_CONJUNCTIONS = {"": 1.0, "و": 1.0, "ف": 0.1}
_PREPOSITIONS = {"": 1.0, "ب": 0.5, "ل": 1.0, "ك": 0.03}
_ARABIC_PRONOUNS = {"": 1.0, "ه": 0.5, "ها": 1.0, "هم": 1.0, "هما": 1.0, "هن": 0.1, "كم": 0.1, "نا": 0.1}
_BEFORE_PRONOUN = {"ت": "ة", "ي": "ى", "و": "وا", "ئ": "ء", "ؤ": "ء"}  # how a stem's end is spelt alone
_ARABIC_FUNCTION_WORDS = re.compile(
    "([وف]?)(ب|ل|في|من|عن|مع|علي|إلي|الي|لدي|بين|ل?[أإا]ن|لكن)(ه|ها|هم|هما|هن|نا)"
)
_PERSIAN_PRONOUNS = {"ش": 0.05, "شان": 0.05, "مان": 0.02, "تان": 0.05}
_UNSEEN = 1e-9  # below the frequency of every listed word


def _arabic(token: str) -> str:
    """Conjunction + preposition + stem + pronoun. The article stays on its noun, as in UD."""
    if closed := _ARABIC_FUNCTION_WORDS.fullmatch(token):
        conjunction, stem, pronoun = closed.groups()
        return " ".join([conjunction, re.sub("(?<=[لد])ي$", "ى", stem), SUFFIX_MARK + pronoun]).strip()
    return " ".join(max(_arabic_readings(token), key=lambda reading: reading[0])[1]).strip()


def _arabic_readings(token: str) -> Iterator[tuple[float, list[str]]]:
    frequencies = _frequencies("ar")
    yield frequencies.get(token, _UNSEEN), [token]
    for conjunction, after_conjunction in _without_prefix(token, _CONJUNCTIONS):
        for preposition, rest in _without_prefix(after_conjunction, _PREPOSITIONS):
            weights = [_CONJUNCTIONS[conjunction], _PREPOSITIONS[preposition]]
            if preposition == "ل" and rest.startswith("ل"):  # the article loses its alif after ل
                yield frequencies.get("ا" + rest, 0) * prod(weights), [conjunction, preposition, "ا" + rest]
            for stem, pronoun in _without_pronoun(rest):
                if len(stem) >= (2 if not (preposition or pronoun) else 3):
                    weight = prod(weights) * _ARABIC_PRONOUNS[pronoun]
                    suffix = pronoun and SUFFIX_MARK + pronoun
                    yield frequencies.get(stem, 0) * weight, [conjunction, preposition, stem, suffix]


def _without_prefix(text: str, prefixes: dict[str, float]) -> list[tuple[str, str]]:
    return [(prefix, text.removeprefix(prefix)) for prefix in prefixes if text.startswith(prefix)]


def _without_pronoun(text: str) -> Iterator[tuple[str, str]]:
    yield text, ""
    for pronoun in _ARABIC_PRONOUNS:
        if pronoun and text.endswith(pronoun) and not text.startswith("ال"):
            stem = text.removesuffix(pronoun)
            yield stem, pronoun
            if alone := _BEFORE_PRONOUN.get(stem[-1:]):
                yield stem[:-1] + alone, pronoun


def _persian(token: str) -> str:
    """Stem + pronoun. First and second person singular are left on: they look like verb endings."""
    if marked := re.fullmatch(f"(.+){ZWNJ}(اش|شان|مان|تان)", token):
        return f"{marked[1]} {SUFFIX_MARK}{marked[2]}"
    frequencies = _frequencies("fa")
    for pronoun, weight in _PERSIAN_PRONOUNS.items():
        stem = token.removesuffix(pronoun)
        if 3 <= len(stem) < len(token) and frequencies.get(stem, 0) * weight > frequencies.get(
            token, _UNSEEN
        ):
            return f"{stem} {SUFFIX_MARK}{pronoun}"
    return token


@cache
def _frequencies(language: str) -> dict[str, float]:
    with needs_extra("text"):
        from wordfreq import get_frequency_dict
    return get_frequency_dict(language)


SPLITTERS = {
    "ara": Splitter("^[وفبلك]|(?:ه|ها|هم|هما|هن|كم|نا)$", _arabic),
    "eng": _by_pattern("'", _ENGLISH),
    "fas": Splitter("(?:ش|شان|مان|تان)$", _persian),
    "fra": _by_pattern("['-]", _FRENCH),
    "ita": _by_pattern("'", _ITALIAN),
}
