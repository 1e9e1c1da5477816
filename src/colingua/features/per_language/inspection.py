"""Facts about a language's files that tell a wrong file from a right one, gathered before the slow steps."""

from collections.abc import Callable, Iterator
from functools import partial
from math import nan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import polars as pl

from colingua.corpora.dictionaries import read_dictionary
from colingua.corpora.parallel import read_side
from colingua.errors import InputError
from colingua.features.lexicon import PIVOT, reversed_share
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.texts import Tokens, no_sentences, read_tokens, sentences_of
from colingua.text.scripts import script_share

MIN_SCRIPT_SHARE = MAX_REVERSED_SHARE = 0.5


class Facts(NamedTuple):
    language: str
    file: str
    script: str = ""  # of most of its letters
    script_share: float = nan  # of its letters, in the language's own script
    reversed_share: float = nan
    aligned_as: str = ""
    lines: int = 0  # of an aligned text
    unreadable: str = ""


def inspect_files(files: LanguageFiles, language: str, english: Tokens | None) -> pd.DataFrame:
    """One row for each file. Of a corpus, only the first million characters are read."""
    if absent := [path for path in files.all_paths() if not path.is_file()]:
        return pd.DataFrame(
            [Facts(language, str(path), unreadable=f"{path}: no such file.") for path in absent]
        )
    rows = [_facts(language, files.folder / path, look) for path, look in _texts(files, language)]
    if files.dictionaries and not any(row.unreadable for row in rows):
        known = {
            PIVOT: english.sample if english else no_sentences(),
            language: read_tokens(files, language).sample,
        }

        def direction(path: Path) -> dict[str, Any]:
            dictionary = read_dictionary(path, (PIVOT, language), encoding=files.encoding)
            return {"reversed_share": reversed_share(dictionary, known)}

        rows += [_facts(language, path, partial(direction, path)) for path in files.at(files.dictionaries)]
    return pd.DataFrame(rows or [Facts(language, "")])


def with_expected_lines(facts: pd.DataFrame) -> pd.DataFrame:
    """Add `surplus_lines`: how many more an aligned text has than most of its translations."""
    usual = facts.groupby("aligned_as")["lines"].transform(lambda lines: lines.mode().max())
    return facts.assign(surplus_lines=facts["lines"] - usual)


def refuse_faults(facts: pd.DataFrame) -> None:
    for row in with_expected_lines(facts).itertuples():
        if row.unreadable:
            raise InputError(row.unreadable)
        if row.script_share < MIN_SCRIPT_SHARE:
            raise InputError(
                f"{row.file}: only {row.script_share:.0%} of its letters fit the script of {row.language}; "
                f"most are {row.script}. Is it in another language, or another encoding?"
            )
        if row.reversed_share > MAX_REVERSED_SHARE:
            raise InputError(
                f"{row.file}: the dictionary is reversed. English must come first, unless a header names the "
                f"languages, but {row.reversed_share:.0%} of the words stand in the other language's column."
            )
        if row.surplus_lines:
            raise InputError(
                f"{row.file}: parallel files differ in length. It has {row.lines:,} lines, and another "
                f"file of {row.aligned_as} has {row.lines - row.surplus_lines:,}."
            )


def _texts(files: LanguageFiles, language: str) -> Iterator[tuple[Path, Callable[[], dict[str, Any]]]]:
    def corpus(path: Path) -> dict[str, Any]:
        return _script(next(sentences_of([path], files, language)), language)

    def aligned(path: Path, code: str, name: str) -> dict[str, Any]:
        lines = read_side(files.folder / path, code, files.encoding)
        return _script(lines, code) | {"language": code, "aligned_as": name, "lines": len(lines)}

    for path in [*files.corpus, *files.second_corpus]:
        yield path, partial(corpus, path)
    for name, path in files.parallel.items():
        yield path, partial(aligned, path, language, name)
    if bitext := files.induce_from:
        for path, code in [(bitext.english, PIVOT), (bitext.own, language)]:
            yield path, partial(aligned, path, code, f"{language}.induce_from")


def _script(sentences: pl.Series, language: str) -> dict[str, Any]:
    found = script_share(sentences, language)
    return {"script": found.commonest, "script_share": round(found.share, 4)} if found else {}


def _facts(language: str, path: Path, look: Callable[[], dict[str, Any]]) -> Facts:
    try:
        return Facts(language, str(path))._replace(**look())
    except InputError as error:
        return Facts(language, str(path), unreadable=str(error))
