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
from colingua.corpora.sentences import read_sentences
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
    dictionaries = [(path, (PIVOT, language)) for path in files.dictionaries]
    dictionaries += [(path, (language, other)) for other, path in files.direct_dictionaries.items()]
    if dictionaries and not any(row.unreadable for row in rows):
        known = {PIVOT: english.sample} if english else {}
        known[language] = read_tokens(files, language).sample

        def look(path: Path, columns: tuple[str, str]) -> dict[str, Any]:
            pairs = read_dictionary(files.folder / path, columns, encoding=files.encoding)
            share = reversed_share(pairs, {code: known.get(code, no_sentences()) for code in columns})
            if share > MAX_REVERSED_SHARE:
                return {"reversed_share": share}
            # Without MUSE's copies of English, and in runs: one word can't tell Japanese from Chinese.
            words = pairs.filter(pl.col(columns[0]) != pl.col(columns[1])).select(language).with_row_index()
            runs = words.group_by(pl.col("index") // 20, maintain_order=True).agg(
                pl.col(language).str.join(" ")
            )
            return {"reversed_share": share} | (_script(runs[language], language) if runs.height else {})

        rows += [
            _facts(language, files.folder / path, partial(look, path, columns))
            for path, columns in dictionaries
        ]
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
                f"{row.file}: the dictionary is reversed: {row.reversed_share:.0%} of its words stand in the "
                "other language's column. Swap the columns, or name their languages in a header."
            )
        if row.surplus_lines:
            usual = row.lines - row.surplus_lines
            other = facts.loc[
                (facts["aligned_as"] == row.aligned_as) & (facts["lines"] == usual), "file"
            ].iloc[0]
            raise InputError(
                f"{row.file}: parallel files differ in length. It has {row.lines:,} lines, "
                f"and {other} has {usual:,}."
            )


def _texts(files: LanguageFiles, language: str) -> Iterator[tuple[Path, Callable[[], dict[str, Any]]]]:
    def corpus(path: Path) -> dict[str, Any]:
        return _script(next(sentences_of([path], files, language)), language)

    def treebank(path: Path) -> dict[str, Any]:
        return _script(
            next(read_sentences(files.folder / path, format="conllu", encoding=files.encoding)), language
        )

    def aligned(path: Path, code: str, name: str) -> dict[str, Any]:
        lines = read_side(files.folder / path, code, files.encoding)
        return _script(lines, code) | {"language": code, "aligned_as": name, "lines": len(lines)}

    for path in [*files.corpus, *files.second_corpus]:
        yield path, partial(corpus, path)
    for path in filter(None, [*files.treebank, files.test_treebank]):
        yield path, partial(treebank, path)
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
