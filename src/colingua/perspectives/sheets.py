"""Tables of claims and ratings as people keep them: columns are found by name, and every cell is text."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from unicodedata import normalize

import pandas as pd

from colingua.corpora.tables import SPREADSHEETS, Row, fitted_rows, read_rows
from colingua.errors import InputError
from colingua.languages.codes import find

FORMULA_START = r"[=+\-@\t\r]"
_ANSWERS = dict.fromkeys(["1", "yes", "y", "agree", "true"], "1") | dict.fromkeys(
    ["0", "no", "n", "disagree", "false"], "0"
)
_HEADER_WITHIN = 50  # rows


def read_columns(
    path: Path,
    name_of: Callable[[str], str | None],
    required: Sequence[str],
    *,
    sheet: str | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """The columns whose lower-case heading `name_of` knows, indexed by line.

    The header is the row with the most known headings. Whatever stands above it is a title.
    `attrs["unread"]` lists its other headings.
    """
    rows = read_rows(path, sheet=sheet, encoding=encoding)
    named = [
        [name_of(normalize("NFKC", cell).casefold()) for cell in row.cells] for row in rows[:_HEADER_WITHIN]
    ]
    names = max(named, key=lambda found: (len(set(found) & set(required)), len(set(found) - {None})))
    header, *below = rows[named.index(names) :]
    place = f"{path}, line {header.line}"
    if missing := [name for name in required if name not in names]:
        found = ", ".join(filter(None, header.cells))[:200]
        raise InputError(f"{place}: no column for {', '.join(missing)}. Found: {found}.")
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise InputError(f"{place}: more than one column stands for {repeated[0]}.")
    body = [row for row in below if row.cells != header.cells and not _is_comment(row)]
    if not body:
        raise InputError(f"{place}: there is no row below the header.")
    body = list(fitted_rows(body, len(header.cells), path, "Is a text unquoted?"))
    columns = {name: [cells[at] for _, cells in body] for at, name in enumerate(names) if name}
    table = pd.DataFrame(columns, index=[row.line for row in body], dtype=str)
    if path.suffix.lower() in SPREADSHEETS:  # they store the id 7 as a float
        table = table.replace(r"^(\d+)\.0$", r"\1", regex=True)
    else:
        for _, column in table.items():
            refuse(column, column.str.contains("\n"), path, "spans lines. Close its quote, or join them")
    table = table.apply(tidy)
    table.attrs["unread"] = [
        cell for cell, name in zip(header.cells, names, strict=True) if cell and not name
    ]
    return table


def as_labels(cells: pd.Series) -> pd.Series:
    """Without the full-width letters and digits that Chinese and Japanese keyboards type."""
    return cells.str.normalize("NFKC")


def language_of(label: str) -> str | None:
    """As `find`, also for headings such as "Chinese (Simplified)". Mandarin counts as Chinese."""
    code = find(re.sub(r"(?i)\(.*\)|\b(simplified|traditional)\b", "", label))
    return "zho" if code == "cmn" else code


def parse_answers(cells: pd.Series, path: Path) -> pd.Series:
    """Each cell as "1" for agreement or "0" for disagreement. An empty one stays empty."""
    answers = cells.str.lower().str.replace(r"[.,]0+$", "", regex=True).map(_ANSWERS | {"": ""})
    refuse(cells, answers.isna(), path, "is not 1 or 0, yes or no, agree or disagree")
    return answers


def one_spelling(cells: pd.Series) -> pd.Series:
    """Labels that differ only in letter case, all as the first of them."""
    return cells.groupby(cells.str.casefold()).transform("first")


def refuse(cells: pd.Series, faulty: pd.Series, path: Path, cause: str) -> None:
    if faulty.any():
        line = faulty.idxmax()
        value = repr(cells[line][:80]) if cells[line] else "the empty cell"
        raise InputError(f"{path}, line {line}, column {cells.name}: {value} {cause}.")


def tidy(cells: pd.Series) -> pd.Series:
    single_spaced = cells.str.normalize("NFC").str.replace("[\\s\u00a0]+", " ", regex=True).str.strip()
    return single_spaced.str.replace(f"^'({FORMULA_START})", r"\1", regex=True)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ") and not any(row.cells[1:])
