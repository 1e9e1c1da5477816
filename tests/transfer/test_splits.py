import pandas as pd
import pytest
from made_up_tasks import reviews

from colingua import InputError
from colingua.transfer.files import DataFiles, Sampling
from colingua.transfer.splits import split_languages


@pytest.fixture
def split(tmp_path):
    def run(sampling=None, seed=0, drop_overlap=False, **languages):
        blocks = {}
        for code, parts in languages.items():
            for name, table in parts.items():
                table.to_csv(tmp_path / f"{code}-{name}.csv", index=False)
            paths = {name: f"{code}-{name}.csv" for name in parts}
            blocks[code] = DataFiles(folder=tmp_path, drop_overlap=drop_overlap, **paths)
        return split_languages("sentiment", blocks, Sampling(**sampling or {}), seed)

    return run


def skewed(negative, positive, seed=0):
    table = reviews(2 * max(negative, positive), seed)
    return pd.concat([table[::2][:negative], table[1::2][:positive]])


def sizes(table):
    return table.groupby(["split", "label"]).size().unstack().T.to_dict("list")


def test_duplicates_go_before_the_split_and_disputed_texts_go_altogether(split):
    clean = skewed(64, 192)
    copies = clean.assign(text=" " + clean["text"].str.upper().str.replace(" ", "  "))
    disputed = pd.DataFrame({"text": ["odd", "Odd"], "label": ["negative", "positive"]})
    found = split(eng={"files": pd.concat([clean, disputed, copies])})["eng"]
    assert sorted(found["text"]) == sorted(clean["text"])
    assert sizes(found) == {"train": [42, 126], "dev": [6, 18], "test": [16, 48]}


def test_the_seed_decides_the_split_and_the_order_of_rows_does_not(split):
    table = reviews(100)
    first, shuffled, reseeded = (
        split(seed=seed, eng={"files": rows})["eng"][["text", "split"]]
        for seed, rows in [(0, table), (0, table[::-1]), (1, table)]
    )
    assert first.equals(shuffled)
    assert not first.equals(reseeded)


def test_limits_keep_the_balance(split):
    found = split({"train": 40, "dev": 8, "test": 20}, eng={"files": skewed(100, 300)})["eng"]
    assert sizes(found) == {"train": [10, 30], "dev": [2, 6], "test": [5, 15]}


def test_like_gives_one_size_and_balance_or_at_least_the_balance(split):
    given = {"dev": reviews(4, 8), "test": reviews(4, 9)}
    counts = {"tur": (20, 40), "eng": (90, 70), "tam": (50, 10)}
    found = split({"like": "Turkish"}, **{code: {"train": skewed(*n), **given} for code, n in counts.items()})
    assert {code: sizes(table)["train"] for code, table in found.items()} == {
        "tur": [20, 40],
        "eng": [20, 40],
        "tam": [5, 10],
    }


def test_like_with_a_limit_takes_the_limited_size(split):
    found = split({"like": "tur", "train": 60}, tur={"files": reviews(200)}, eng={"files": skewed(60, 500)})
    assert sizes(found["eng"])["train"] == sizes(found["tur"])["train"] == [30, 30]


def test_overlap_is_refused_with_both_places_or_dropped_from_training(split):
    train, test = reviews(40), pd.concat([reviews(4, 1), reviews(40)[7:8]])
    with pytest.raises(InputError, match=r"train.csv, line 9: .* in the test split \(.*test.csv, line 6\)"):
        split(eng={"train": train, "test": test})
    found = split(drop_overlap=True, eng={"train": train, "test": test})["eng"]
    assert list(found.loc[found["text"] == train["text"][7], "split"]) == ["test"]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"files": skewed(0, 40)}, r"files.csv, line \d+: the train split has positive, and no other class"),
        ({"train": reviews(40), "test": skewed(3, 0, 1)}, "test.csv, line .* has negative, and no positive"),
        ({"files": reviews(4)}, "files.csv: too few distinct examples, so the dev split is empty"),
        ({"test": reviews(4)}, "there is no source"),
    ],
)
def test_unusable_splits(split, parts, message):
    with pytest.raises(InputError, match=message):
        split(eng=parts)
