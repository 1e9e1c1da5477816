"""Tables of claims, with a column per language."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from colingua.corpora.numbers import is_missing
from colingua.errors import InputError, file_errors_as_input_errors
from colingua.languages.codes import resolve
from colingua.perspectives.sheets import (
    as_labels,
    language_of,
    one_spelling,
    parse_answers,
    read_columns,
    refuse,
)

MAX_CHARACTERS = 400
_FIELDS = ["id", "topic", "family", "item", "agree", "check"]  # `id` is not Indonesian here


@file_errors_as_input_errors()
def read_claims(
    path: Path, languages: Sequence[str] | None = None, *, sheet: str | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """Text columns: `id` and `topic`; `family`, `item`, `agree` and `check` where the file has them; and
    one per language, named by ISO 639-3 code. Without `languages`, those that the file has.

    A missing translation is "". `check` is an attention check's expected answer, "1" or "0", and else "".
    """
    codes = [resolve(language) for language in languages or ()]
    wanted = {language_of(code): code for code in codes}

    def name_of(heading: str) -> str | None:
        if heading in _FIELDS:
            return heading
        return language_of(heading) if languages is None else wanted.get(language_of(heading))

    table = read_columns(path, name_of, codes, sheet=sheet, encoding=encoding)
    if table.columns.empty:
        raise InputError(f"{path}: no row names an id column or a language.")
    for name, cells in table.items():
        typed = as_labels(cells) if name in _FIELDS else cells
        table[name] = typed.mask(is_missing(typed), "")  # R writes NA
    if "id" not in table:
        table["id"] = [str(number) for number in range(1, len(table) + 1)]
    refuse(table["id"], table["id"] == "", path, "needs an id, as the other claims have")
    refuse(table["id"], table["id"].str.casefold().duplicated(), path, "is the id of an earlier claim too")
    table["topic"] = one_spelling(table["topic"]) if "topic" in table else ""
    if "check" in table:
        table["check"] = parse_answers(table["check"], path)
        if (table["check"] != "").all():
            raise InputError(f"{path}: every row is an attention check. Leave `check` empty for the claims.")
    return table[[name for name in _FIELDS if name in table] + (codes or languages_in(table))].reset_index(
        drop=True
    )


def read_rated_claims(path: Path, sheet: str | None, encoding: str) -> pd.DataFrame:
    """For the commands in which --sheet belongs to the ratings."""
    try:
        return read_claims(path, sheet=sheet, encoding=encoding)
    except InputError as error:
        raise InputError(str(error).replace("--sheet", "--claims-sheet")) from error


def languages_in(claims: pd.DataFrame) -> list[str]:
    return [name for name in claims.columns if name not in _FIELDS]


def attention_checks(claims: pd.DataFrame) -> dict[str, int]:
    """The expected rating, by id."""
    expected = claims.set_index("id").get("check", {})
    return {claim: int(answer) for claim, answer in expected.items() if answer != ""}
