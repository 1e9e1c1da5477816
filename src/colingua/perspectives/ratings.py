"""What each rater said of each claim, and how far the raters agree (Tian et al., 3.3, 5.3 and C.3)."""

import re
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from colingua.corpora.numbers import is_missing
from colingua.corpora.tables import SPREADSHEETS
from colingua.errors import InputError, file_errors_as_input_errors
from colingua.metrics.krippendorff import alpha_interval, krippendorff_alpha
from colingua.perspectives.claims import attention_checks, languages_in
from colingua.perspectives.sheets import (
    as_labels,
    language_of,
    one_spelling,
    parse_answers,
    read_columns,
    refuse,
)

_HEADINGS = {
    "claim": "claim",
    "claimid": "claim",
    "id": "id",  # the claim's, in a filled-in rating sheet
    "group": "group",
    "language": "group",
    "rater": "rater",
    "raterid": "rater",
    "rating": "rating",
}
_RATER = ["group", "rater"]  # two groups may each have a rater 1
_RESAMPLES = 1_000


@file_errors_as_input_errors()
def read_ratings(
    path: Path, claims: pd.DataFrame, *, sheet: str | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """`claim,group,rater,rating`, from a table or a folder of tables. A rating is 1 or 0; empty ones are
    left out. The file may name a claim by its id or by its text."""
    files = sorted(filter(_is_table, path.iterdir())) if path.is_dir() else [path]
    ids = _ids_by_name(claims)
    tables = {
        file: _read_file(file, ids, sheet, encoding)
        for file in tqdm(files, unit="file", leave=False, delay=2, disable=None)
    }
    if all(table.empty for table in tables.values()):
        raise InputError(f"{path}: holds no rating.")
    ratings = pd.concat(tables)
    ratings["group"] = ratings["group"].replace({language_of(code): code for code in languages_in(claims)})
    ratings["rater"] = one_spelling(ratings["rater"])
    ratings = ratings.drop_duplicates()
    # A check may come up again, and one wrong answer fails it.
    twice = ratings.duplicated(["claim", *_RATER]) & ~ratings["claim"].isin(list(attention_checks(claims)))
    for (file, line), row in ratings[twice].head(1).iterrows():
        raise InputError(
            f"{file}, line {line}: rater {row['rater']} of group {row['group']} gave the opposite rating "
            f"to claim {row['claim']} before."
        )
    return ratings.reset_index(drop=True)


def attentive(ratings: pd.DataFrame, claims: pd.DataFrame) -> pd.DataFrame:
    """Without the attention checks, and without all ratings of a rater who answered one wrongly."""
    expected = ratings["claim"].map(attention_checks(claims))
    wrong = expected.notna() & (ratings["rating"] != expected)
    failed = wrong.groupby([ratings[name] for name in _RATER]).transform("any")
    return ratings[expected.isna() & ~failed].reset_index(drop=True)


def rated_shares(ratings: pd.DataFrame) -> pd.DataFrame:
    """`claim,group,share`: the part of a group's raters who agree."""
    return ratings.groupby(["claim", "group"])["rating"].mean().rename("share").reset_index()


def rater_agreement(ratings: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Table 4: Krippendorff's alpha within each group, with a 95% interval."""
    rows = []
    for group, own in ratings.groupby("group"):
        counts = own.groupby(["claim", "rating"]).size().unstack(fill_value=0).to_numpy()
        alpha, interval = krippendorff_alpha(counts), alpha_interval(counts, _RESAMPLES, seed)
        rows.append((group, own["rater"].nunique(), len(counts), alpha, *interval))
    return pd.DataFrame(rows, columns=["group", "raters", "claims", "alpha", "low", "high"])


def _is_table(path: Path) -> bool:
    hidden = path.name.startswith((".", "~$"))  # such as Excel's lock files
    return not hidden and path.suffix.lower() in {".csv", ".tsv", ".txt", *SPREADSHEETS}


def _ids_by_name(claims: pd.DataFrame) -> pd.Series:
    """By id, and by every text that belongs to one claim only."""
    names = pd.concat(
        [
            as_labels(claims[name]).str.casefold().set_axis(claims["id"])
            for name in ["id", *languages_in(claims)]
        ]
    )
    pairs = names[names != ""].rename("name").reset_index().drop_duplicates()
    is_id = pairs["name"] == pairs["id"].str.casefold()
    return pairs[is_id | ~pairs["name"].duplicated(keep=False)].set_index("name")["id"]


def _read_file(path: Path, ids: pd.Series, sheet: str | None, encoding: str) -> pd.DataFrame:
    table = read_columns(
        path,
        lambda heading: _HEADINGS.get(re.sub(r"[\s_-]", "", heading)),
        [*_RATER, "rating"],
        sheet=sheet,
        encoding=encoding,
    ).apply(as_labels)
    if "claim" not in table and "id" not in table:
        raise InputError(f"{path}: no column for claim, which holds each claim's id or text.")
    for name in _RATER:  # on their own sheet, raters write these once
        if len(written := set(table[name]) - {""}) == 1:
            table[name] = written.pop()
    if (table["rater"] == "").all():
        table["rater"] = path.stem
    table = table[~is_missing(table["rating"])]
    named = table["claim" if "claim" in table else "id"]
    claim = named.str.casefold().map(ids)
    group = table["group"].map({label: language_of(label) for label in table["group"].unique()})
    rating = parse_answers(table["rating"], path).astype(int)
    refuse(named, claim.isna(), path, "is not the id or the text of one of the claims")
    refuse(table["group"], group.isna(), path, "is not the ISO 639 code or English name of a language")
    refuse(table["rater"], table["rater"] == "", path, "needs the rater's name or number")
    ratings = pd.DataFrame({"claim": claim, "group": group, "rater": table["rater"]}, dtype=str)
    return ratings.assign(rating=rating)
