"""Language codes and names, resolved to ISO 639-3."""

import re
from difflib import get_close_matches
from functools import cache

from iso639 import Lang, iter_langs
from iso639.exceptions import DeprecatedLanguageValue, InvalidLanguageValue

from colingua.errors import InputError

# Everyday names and codes that ISO 639 lacks or gives to another language.
_COMMON = {
    "cantonese": "yue",
    "farsi": "fas",
    "greek": "ell",
    "malay": "msa",
    "mandarin": "cmn",
    "nepali": "nep",
    "sh": "hbs",
    "slovene": "slv",
    "swahili": "swa",
}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))*")


def resolve(language: str) -> str:
    """The ISO 639-3 code for a code, a tag such as `pt-BR` or `zho_Hans`, or an English name."""
    code = find(language)
    if code is None:
        close = get_close_matches(language.strip().casefold(), _names(), n=3, cutoff=0.8)
        hint = " or ".join(f"{name.title()} ({_names()[name]})" for name in close)
        advice = f"Did you mean {hint}?" if hint else "Use an ISO 639 code or an English name."
        raise InputError(f"{language!r} is not a known language. {advice}")
    return code


@cache
def find(language: str) -> str | None:
    """As `resolve`, with None for an unknown language."""
    key = " ".join(language.casefold().split())
    if key in _COMMON:
        return _COMMON[key]
    tag = _TAG.fullmatch(key)
    return (_from_code(tag[1]) if tag else None) or _names().get(key)


def name_of(code: str) -> str:
    return re.sub(r" \(.*\)", "", Lang(pt3=code).name)


def macrolanguage_of(code: str) -> str | None:
    macrolanguage = Lang(pt3=code).macro()
    return macrolanguage.pt3 if macrolanguage else None


@cache
def all_codes() -> frozenset[str]:
    return frozenset(language.pt3 for language in iter_langs() if language.pt3)


def _from_code(code: str) -> str | None:
    try:
        return Lang(code).pt3 or None
    except DeprecatedLanguageValue as retired:
        return _from_code(retired.change_to) if retired.change_to else None
    except InvalidLanguageValue:
        return None


@cache
def _names() -> dict[str, str]:
    languages = [language for language in iter_langs() if language.pt3]
    other = {name.casefold(): language.pt3 for language in languages for name in language.other_names()}
    return other | {language.name.casefold(): language.pt3 for language in languages} | _COMMON
