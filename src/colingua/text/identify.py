"""Whether a text is in the language that it is said to be in."""

from functools import cache

import polars as pl

from colingua.errors import needs_extra
from colingua.languages.codes import find, name_of
from colingua.text.normalize import convention_of
from colingua.text.scripts import script_share
from colingua.text.tokens import has_analyzer, tokenize

_MIN_SCRIPT_SHARE = 0.5
_MIN_WORDS = 200  # fewer say too little
_COMMON_WORDS = 150
_CLEAR_LEAD = 1.5  # close relatives, such as Malay and Indonesian, share most of their common words


def language_fault(sentences: pl.Series, language: str, script: str | None = None) -> str | None:
    """Why the sentences are not in `language`, or None."""
    found = script_share(sentences, language, script)
    if found and found.share < _MIN_SCRIPT_SHARE:
        return (
            f"only {found.share:.0%} of its letters are in {name_of(language)} writing; "
            f"most are {found.commonest}"
        )
    if script or has_analyzer(language):
        return None
    likelier = _likelier_language(tokenize(sentences, language).explode().drop_nulls(), language)
    return likelier and f"its commonest words are {name_of(likelier)}, not {name_of(language)}"


@cache
def word_lists() -> dict[str, str]:
    """wordfreq's tag for each language that it has a small list of."""
    with needs_extra("text"):
        from wordfreq import available_languages
    return {code: tag for tag in sorted(available_languages("small")) if (code := find(tag))}


def _likelier_language(words: pl.Series, language: str) -> str | None:
    with needs_extra("text"):
        from wordfreq import top_n_list
    tags = word_lists()

    def coverage(code: str) -> float:
        return int(words.is_in(top_n_list(tags[code], _COMMON_WORDS, "small")).sum()) / len(words)

    if convention_of(language) not in tags or len(words) < _MIN_WORDS:
        return None
    own = coverage(convention_of(language))
    if own > 0.3:  # no other list could lead it, and loading them all takes seconds
        return None
    best = max(tags, key=coverage)
    return best if coverage(best) > _CLEAR_LEAD * own else None
