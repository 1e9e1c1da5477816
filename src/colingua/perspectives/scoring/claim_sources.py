"""Claims from a table, a list of lines or Python values, as text columns that are indexed by line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import pandas as pd

from colingua.corpora.lines import read_lines
from colingua.corpora.tables import SPREADSHEETS
from colingua.errors import InputError
from colingua.perspectives.sheets import language_of, read_columns, tidy

type Claims = str | Path | Mapping[str, str] | Iterable[str | Mapping[str, str]] | pd.DataFrame
MAX_CLAIMS = 200_000
ANY = "claim"  # the column whose heading names no language
_TABLES = {".csv", ".tsv", *SPREADSHEETS}
_OTHER_FORMATS = {".json", ".jsonl", ".parquet", ".xml", ".html", ".docx", ".pdf", ".rtf"}
_HEADINGS = {"id": "id", "topic": "topic"} | dict.fromkeys(["claim", "claims", "text", "statement"], ANY)
_HEADINGS |= dict.fromkeys(["中文", "汉语", "中国語"], "zho") | dict.fromkeys(["日本語", "日语"], "jpn")
_HEADER_WITHIN, _MAX_HEADER = 3, 200  # filled lines of a text file; characters


class Source(NamedTuple):
    table: pd.DataFrame
    unread: list[str]  # the other headings
    file: str  # or ""

    def place(self, line: int) -> str:
        return f"{self.file}, line {line}" if self.file else f"claim {line}"


def read_source(claims: Claims, languages: Sequence[str], sheet: str | None, encoding: str) -> Source:
    """A string is a claim, unless it ends as the name of a table or text file does."""
    if isinstance(claims, str) and Path(claims).suffix.lower() in {".txt", *_TABLES, *_OTHER_FORMATS}:
        claims = Path(claims)
    if not isinstance(claims, Path):
        return _from_values(claims, languages)
    if claims.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{claims}: give the claims as CSV, TSV, a workbook, or text with one a line.")
    if claims.suffix.lower() not in _TABLES and (listed := _from_list(claims, languages, encoding)):
        return listed
    table = read_columns(
        claims, lambda heading: _name_of(heading, languages), [], sheet=sheet, encoding=encoding
    )
    # A title such as "Claims" passes for the header, and leaves the real one in the first row.
    first = table.head(1).map(lambda cell: not cell or _name_of(cell.casefold(), languages) is not None)
    headers = first.index[first.all(axis=1)] if table.shape[1] == 1 else []
    return Source(table.drop(headers), table.attrs["unread"], str(claims))


def _name_of(heading: str, languages: Sequence[str]) -> str | None:
    name = _HEADINGS.get(heading) or language_of(heading)
    return name if name in ("id", "topic", ANY, *languages) else None


def _from_list(path: Path, languages: Sequence[str], encoding: str) -> Source | None:
    """A claim a line, maybe under a heading. None where the file is a table."""
    numbered = enumerate(read_lines(path, encoding), 1)
    filled = ((at, line.strip()) for at, line in numbered if line.strip() and not line.startswith("# "))
    lines = dict(islice(filled, MAX_CLAIMS + _HEADER_WITHIN + 1))
    marked = [at for at in lines if len(lines[at]) < _MAX_HEADER and _is_header(lines[at], languages)]
    header = marked[0] if marked and marked[0] in islice(lines, _HEADER_WITHIN) else 0
    headings = _cells(lines[header]) if header else [ANY]
    if len(headings) > 1:
        return None
    for line in [at for at in marked if at > header and len(_cells(lines[at])) == 1][:1]:
        raise InputError(
            f"{path}, line {line}: {lines[line]!r} looks like a heading. Remove it: a list may mix languages."
        )
    for line in [at for at in lines if at < header][:1]:
        raise InputError(
            f"{path}, line {line}: this stands above the heading {lines[header]!r}, so it may be a title or "
            "a claim. Start a title with '# ', or remove the heading."
        )
    cells = pd.Series({at: line for at, line in lines.items() if at > header}, dtype=str)
    for line in cells.index[cells.str.contains("\t")][:1]:
        raise InputError(
            f"{path}, line {line}: has a tab, so this may be a table. Give it a header that names each "
            "column's language, or remove the tab."
        )
    return Source(pd.DataFrame({_name_of(headings[0], languages): tidy(cells)}), [], str(path))


def _cells(line: str) -> list[str]:
    cells = (cell.strip(' "') for cell in re.split("[\t,;|]", normalize("NFKC", line).casefold()))
    return list(filter(None, cells))


def _is_header(line: str, languages: Sequence[str]) -> bool:
    """A lone heading of claims, or several short cells with a known heading among them."""
    cells = _cells(line)
    names = {_name_of(cell, languages) for cell in cells} - {None}
    if len(cells) < 2:
        return bool(names - {"id", "topic"})
    is_short = all(len(cell.split()) < 3 for cell in cells) and not line.endswith((".", "。", "!", "?"))
    return bool(names) and is_short


def _from_values(claims: Claims, languages: Sequence[str]) -> Source:
    if not isinstance(claims, pd.DataFrame):
        given = [claims] if isinstance(claims, str | Mapping) else list(claims) or [""]  # type: ignore[arg-type]
        claims = pd.DataFrame([row if isinstance(row, Mapping) else {ANY: row} for row in given])
    names = [_name_of(str(heading).strip().casefold(), languages) for heading in claims.columns]
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"more than one column stands for {repeated[0]}.")
    columns = {name: claims.iloc[:, at] for at, name in enumerate(names) if name}
    if not all(pd.api.types.is_scalar(cell) for cells in columns.values() for cell in cells):
        raise InputError("a mapping holds one claim's translations. For many, give a list or a DataFrame.")
    try:
        table = pd.DataFrame(
            {name: tidy(cells.astype(str).fillna("")).array for name, cells in columns.items()}
        )
    except UnicodeError as error:
        raise InputError("a claim is not valid Unicode. Put it in a file, and give --encoding.") from error
    table.index += 1
    return Source(table, [str(heading) for heading, name in zip(claims, names, strict=True) if not name], "")
