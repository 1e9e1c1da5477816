"""Each language's examples without duplicates, split into `train`, `dev` and `test`."""

import unicodedata
from collections.abc import Mapping

import pandas as pd

from colingua.corpora.digests import seeded_key
from colingua.errors import InputError
from colingua.transfer.examples import read_examples
from colingua.transfer.files import DataFiles, Sampling

SPLITS = ["train", "dev", "test"]
_TEST_SHARE, _DEV_SHARE = 0.25, 0.125  # of all examples, and of the rest


def split_languages(
    task: str, languages: Mapping[str, DataFiles], sampling: Sampling, seed: int
) -> dict[str, pd.DataFrame]:
    """The tables of `read_examples`, with `split`, `place` and `key`, the hash that duplicates share."""
    tables = {}
    for code, files in languages.items():
        # Cut at its own balance, a language might keep too few of a class to match the other's.
        limits = sampling if sampling.like in (None, code) else sampling.model_copy(update={"train": None})
        tables[code] = _split(_read(task, files, seed), files, limits)
    if sampling.like:
        tables = _like(tables, sampling.like)
    classes = {code: set(table["label"]) for code, table in tables.items()}
    for code, table in tables.items():
        _check(table, languages[code], set().union(*classes.values()))
    if all((table["split"] == "test").all() for table in tables.values()):
        raise InputError("no language has `files` or `train`, so there is no source.")
    return tables


def training_part(table: pd.DataFrame) -> pd.DataFrame:
    return _content(table[table["split"] != "test"])


def testing_part(table: pd.DataFrame) -> pd.DataFrame:
    return _content(table[table["split"] == "test"])


def _content(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns=["place", "key"]).reset_index(drop=True)


def _read(task: str, files: DataFiles, seed: int) -> pd.DataFrame:
    parts = []
    for split, path in files.by_split():
        part = read_examples(task, path, files)
        parts.append(part.assign(split=split, place=f"{path}, line " + part.pop("line").astype(str)))
    table = pd.concat(parts, ignore_index=True)
    return table.assign(key=[_key(text, seed) for text in table["text"]])


def _key(text: str, seed: int) -> str:
    return seeded_key("".join(unicodedata.normalize("NFKC", text).casefold().split()), seed)


def _split(table: pd.DataFrame, files: DataFiles, sampling: Sampling) -> pd.DataFrame:
    first = table.groupby("key")[["split", "place"]].transform("first")  # test rows stand first, then dev
    overlap = table["split"] != first["split"]
    if overlap.any() and not files.drop_overlap:
        row = overlap.idxmax()
        raise InputError(
            f"{table.at[row, 'place']}: this {table.at[row, 'split']} text is also in the "
            f"{first.at[row, 'split']} split ({first.at[row, 'place']}); {overlap.sum()} such in all. "
            "Remove them, or set drop_overlap: true."
        )
    table = table[~overlap]
    undisputed = table.groupby("key")["label"].transform("nunique") == 1
    table = table[
        (table["split"] == "test") | (undisputed & ~table.duplicated("key"))
    ]  # a given test is whole
    # Ordered by hash, the split doesn't depend on the order of the rows.
    parts = dict(list(table.sort_values(["key", "label"]).groupby("split")))
    test, dev, train = (parts.get(name, table[:0]) for name in ("test", "dev", "train"))
    if files.files:
        pool = parts.get("files", table[:0])
        test, train = _cut(pool, _TEST_SHARE, sampling.test)
    if not files.dev:
        dev, train = _cut(train, _DEV_SHARE, sampling.dev)
    chosen = {"train": train, "dev": dev, "test": test}
    kept = [_cut(part, 1, getattr(sampling, name))[0].assign(split=name) for name, part in chosen.items()]
    return pd.concat(kept, ignore_index=True)


def _cut(table: pd.DataFrame, share: float, most: int | None) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A part with the same balance of classes as the whole, and the rest."""
    by_class = table.groupby("label")["key"]
    order = ((by_class.cumcount() + 0.5) / by_class.transform("size")).sort_values(kind="stable").index
    size = min(round(share * len(table)), most or len(table))
    return table.loc[order[:size]], table.loc[order[size:]]


def _like(tables: dict[str, pd.DataFrame], model: str) -> dict[str, pd.DataFrame]:
    """Section 5.4 of Sun et al. A language with too few of a class keeps the balance, at a smaller size."""
    if model not in tables or not (tables[model]["split"] == "train").any():
        raise InputError(f"sampling.like: {model} is not among the sources.")
    wanted = tables[model].query("split == 'train'")["label"].value_counts()
    sampled = {}
    for code, table in tables.items():
        train = table[table["split"] == "train"]
        share = min(1, (train["label"].value_counts() / wanted).min()) if len(train) else 1
        surplus = train.groupby("label").cumcount() >= train["label"].map((wanted * share).round())
        sampled[code] = table.drop(train.index[surplus]).reset_index(drop=True)
    return sampled


def _check(table: pd.DataFrame, files: DataFiles, classes: set[str]) -> None:
    for split in SPLITS if files.files or files.train else ["test"]:
        part = table[table["split"] == split]
        paths = [path for name, path in files.by_split() if name == split] or [files.by_split()[-1][1]]
        if part.empty:
            raise InputError(f"{paths[0]}: too few distinct examples, so the {split} split is empty.")
        found = set(part["label"])
        if found != {""} and (len(found) < 2 or found != classes):
            lacking = f"no {', '.join(sorted(classes - found))}" if classes - found else "no other class"
            raise InputError(
                f"{part['place'].iloc[0]}: the {split} split has {', '.join(sorted(found))}, and {lacking}. "
                "Every split needs every class, and at least two. Is `labels` right?"
            )
