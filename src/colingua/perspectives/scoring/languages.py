"""The language of single claims, which are too short for the checks that corpora get."""

from collections.abc import Sequence
from functools import cache
from math import log

import polars as pl
import wordfreq

from colingua.languages.codes import name_of
from colingua.text.identify import word_lists
from colingua.text.normalize import convention_of
from colingua.text.scripts import expected_scripts, own_letters
from colingua.text.tokens import has_analyzer

_MIN_OWN_LETTERS = 0.5
_MIN_OWN_CHARACTERS = 0.12  # one Chinese character says as much as several letters of a Latin name
_UNKNOWN_WORD = 1e-8
_EVERYDAY = log(1e-4)  # no other language explains words of this mean frequency much better
_CLEAR_LEAD = 7.0  # in nats for the whole claim: about a thousand to one


def language_faults(claims: Sequence[str], language: str, *, by_words: bool = True) -> list[str]:
    """Why each claim is not in `language`, or "". Without `by_words`, only its writing is checked."""
    texts = pl.Series(list(claims), dtype=pl.String)
    letters = texts.str.count_matches(r"\p{L}")
    least = _MIN_OWN_CHARACTERS if has_analyzer(language) else _MIN_OWN_LETTERS
    own = own_letters(texts, expected_scripts(language)) if expected_scripts(language) else letters
    words = texts.str.to_lowercase().str.replace_all("’", "'").str.extract_all(r"[\p{L}\p{M}]+(?:'\p{L}+)?")
    faults = []
    for count, own_count, claim in zip(letters, own, words.to_list(), strict=True):
        if not count:
            faults.append("has no letters")
        elif own_count < least * count:
            faults.append(f"is not in {name_of(language)} writing")
        else:
            other = by_words and not has_analyzer(language) and _likelier(claim, convention_of(language))
            faults.append(f"looks like {name_of(other)}, not {name_of(language)}" if other else "")
    return faults


def identify(claims: Sequence[str], languages: Sequence[str]) -> list[str | None]:
    """The one of `languages` that each claim is in."""
    # A name in Latin letters can fill most of a Chinese claim, and the reverse does not happen.
    ordered = sorted(languages, key=lambda code: not has_analyzer(code))
    faults = zip(*(language_faults(claims, code) for code in ordered), strict=True)
    found = [[code for code, fault in zip(ordered, own, strict=True) if not fault] for own in faults]
    return [next(iter(codes), None) for codes in found]


def _likelier(words: list[str], language: str) -> str | None:
    if language not in word_lists() or (own := _likelihood(words, language)) > _EVERYDAY * len(words):
        return None
    rivals = [code for code in word_lists() if _scripts(code) == _scripts(language)]
    best = max(rivals, key=lambda code: _likelihood(words, code))
    # Every list holds some English, so a foreign name or dish must not decide.
    lead = [_likelihood([word], best) - _likelihood([word], language) for word in words]
    most_words = sum(gain > 0 for gain in lead) > 0.6 * len(words)
    return best if most_words and _likelihood(words, best) - own > _CLEAR_LEAD else None


def _likelihood(words: list[str], language: str) -> float:
    frequencies = wordfreq.get_frequency_dict(word_lists()[language], "small")
    return sum(log(frequencies.get(word, _UNKNOWN_WORD)) for word in words)


_scripts = cache(expected_scripts)
