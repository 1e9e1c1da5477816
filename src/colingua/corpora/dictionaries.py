"""Bilingual dictionaries, read as tables with one column per language, named by its code."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path

import polars as pl

from colingua.corpora.lines import read_lines
from colingua.corpora.tables import SPREADSHEETS, Row, read_rows
from colingua.errors import InputError
from colingua.languages.codes import find

MAX_LINES = 2_000_000
_TITLE_ROWS = 5
_LABELS = {"source", "target", "src", "tgt", "trg", "word", "term", "translation"}
_SYNSET = re.compile(r"\d{8}-[a-z]")
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?", re.IGNORECASE)


def read_dictionary(path: Path, languages: tuple[str, str], *, encoding: str = "utf-8") -> pl.DataFrame:
    """A MUSE, TSV, CSV or spreadsheet dictionary whose columns are in the order of `languages`.

    A header that names both languages decides the order instead.
    """
    rows = _spaced_rows(path, encoding) if _is_spaced(path, encoding) else read_rows(path, encoding=encoding)
    rows = [row for row in rows if not row.cells[0].startswith("# ")]
    if not rows:
        raise InputError(f"{path}: the dictionary is empty.")
    start, (first, second), named = _layout(rows, languages)
    pairs = []
    for line, cells in rows[start:]:
        if len(cells) <= max(first, second) or (not named and _has_more_text(cells)):
            raise InputError(f"{path}, line {line}: {_complaint(cells, languages)}")
        if "\n" in cells[first] + cells[second]:
            raise InputError(f"{path}, line {line}: an entry spans several lines. Is a quote left open?")
        if cells[first] and cells[second]:
            pairs.append((cells[first], cells[second]))
    if not pairs:
        raise InputError(f"{path}: the dictionary is empty.")
    return pl.DataFrame(pairs, schema=list(languages), orient="row").unique(maintain_order=True)


def read_wordnet(path: Path, english_path: Path, language: str, *, encoding: str = "utf-8") -> pl.DataFrame:
    """The English and `language` lemmas that share a synset in two Open Multilingual Wordnet files."""
    english, other = _lemmas(english_path, "eng", encoding), _lemmas(path, language, encoding)
    pairs = english.join(other, on="synset", maintain_order="left_right").drop("synset")
    if pairs.is_empty():
        raise InputError(f"{path}: shares no synset with {english_path}.")
    return pairs.unique(maintain_order=True)


def _is_spaced(path: Path, encoding: str) -> bool:
    """MUSE files are not CSV: a quote or a comma in them is part of a word."""
    if path.suffix.lower() in SPREADSHEETS:
        return False
    lines = [line for line in islice(read_lines(path, encoding), 200) if line.strip()]
    return 2 * sum(bool(re.search('[,;|"]', line)) for line in lines) < len(lines) or not lines


def _spaced_rows(path: Path, encoding: str) -> list[Row]:
    lines = list(islice(read_lines(path, encoding), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"{path}: longer than the limit of {MAX_LINES:,} lines for a dictionary.")
    tabbed = 2 * sum("\t" in line for line in lines) > sum(bool(line.strip()) for line in lines)
    return [
        Row(number, [_unquoted(cell.strip()) for cell in line.split("\t" if tabbed else None)])
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.startswith("# ")
    ]


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes the few cells that hold a comma or a quote."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _layout(rows: list[Row], languages: tuple[str, str]) -> tuple[int, tuple[int, int], bool]:
    """Where the entries start, the columns of the two languages, and whether a header named them."""
    for index, row in enumerate(rows[: _TITLE_ROWS + 1]):
        codes = [find(cell) for cell in row.cells]
        if set(languages) <= set(codes):
            return index + 1, (codes.index(languages[0]), codes.index(languages[1])), True
        if len(row.cells) > 1 and {cell.casefold() for cell in row.cells[:2]} <= _LABELS:
            return index + 1, (0, 1), False
    widths = [sum(map(bool, row.cells)) for row in rows[:200]]
    start = widths.index(Counter(widths).most_common(1)[0][0])
    return (start if start <= _TITLE_ROWS else 0), (0, 1), False


def _has_more_text(cells: list[str]) -> bool:
    return any(cell and not _NUMBER.fullmatch(cell) for cell in cells[2:])


def _complaint(cells: list[str], languages: tuple[str, str]) -> str:
    if _SYNSET.fullmatch(cells[0]):
        return "this is a wordnet file, which is read together with the English one."
    return (
        f"expected a word and its translation, found {cells[:4]}. Put a tab between phrases, "
        f"and name the columns {languages[0]} and {languages[1]} if there are others."
    )


def _lemmas(path: Path, language: str, encoding: str) -> pl.DataFrame:
    lemmas = []
    for line, cells in _spaced_rows(path, encoding):
        if cells[0].startswith("#"):
            continue
        if len(cells) < 3 or not _SYNSET.fullmatch(cells[0]):
            raise InputError(f"{path}, line {line}: expected synset, type and lemma, separated by tabs.")
        code, _, kind = cells[1].rpartition(":")
        if code and (code == "eng") != (language == "eng"):
            raise InputError(f"{path}, line {line}: holds {code} lemmas where {language} was expected.")
        if kind == "lemma" and any(cells[3:]):
            raise InputError(f"{path}, line {line}: a lemma holds a tab.")
        if kind == "lemma" and cells[2]:
            # The Chinese wordnet sets off an adjective's particle, as in 高兴+的.
            lemmas.append((cells[0], re.sub(r"\+[的地]$", "", cells[2]).replace("_", " ")))
    if not lemmas:
        raise InputError(f"{path}: holds no lemmas.")
    return pl.DataFrame(lemmas, schema=["synset", language], orient="row")
