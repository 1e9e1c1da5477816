from itertools import combinations
from pathlib import Path

import pandas as pd
import pytest
from nltk.metrics.agreement import AnnotationTask

import colingua
from colingua.errors import InputError
from colingua.perspectives.agreement import group_correlations
from colingua.perspectives.claims import read_claims
from colingua.perspectives.groups import group_pairs
from colingua.perspectives.ratings import attentive, rated_shares, rater_agreement, read_ratings

SAMPLE = Path(__file__).parents[2] / "data/sample/claims"
CLAIMS = pd.DataFrame(
    {"id": ["a", "b", "ice"], "check": ["", "", "1"], "eng": ["Tea is good.", "Tea is bad.", "Ice is cold."]}
)
HEADER = "claim,group,rater,rating\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "ratings.csv").write_text(text, encoding="utf-8")
        return read_ratings(tmp_path / "ratings.csv", CLAIMS)

    return read


@pytest.fixture(scope="module")
def sample():
    claims = read_claims(SAMPLE / "claims.csv")
    return attentive(read_ratings(SAMPLE / "ratings.csv", claims), claims)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "a,eng,Ann,1\nb,eng,Ann,0\na,zho,Bo,0\n",
        HEADER + "a,eng,Ann,1.0\na,eng,Ann,1\nb,eng,Ann,0.0\na,zho,Bo,0\nb,zho,Bo,NA\n",
        "Study\n\nID;Rater ID;Language;Claim;Rating\n1;Ann;English;Tea is good.;Agree\n2;ANN;en;B;no\n"
        "3;Bo;Mandarin;ａ;０\n4;Bo;zh;b;\n",
    ],
)
def test_as_people_save_it(read, text):
    assert read(text).to_numpy().tolist() == [
        ["a", "eng", "Ann", 1],
        ["b", "eng", "Ann", 0],
        ["a", "zho", "Bo", 0],
    ]


def test_a_folder_of_filled_in_sheets(tmp_path):
    (tmp_path / "ann.csv").write_text("id,eng,group,rater,rating\na,x,English,,\nb,y,,,yes\n")
    (tmp_path / "blank.csv").write_text("id,eng,group,rater,rating\na,x,,,\n")
    (tmp_path / "copy.csv").write_text("id,eng,group,rater,rating\na,x,ja,Kei,1\nb,y,,,0\n")
    (tmp_path / "~$copy.xlsx").write_text("locked")
    found = read_ratings(tmp_path, CLAIMS).to_numpy().tolist()
    assert found == [["b", "eng", "ann", 1], ["a", "jpn", "Kei", 1], ["b", "jpn", "Kei", 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "a,eng,1,1\nb,eng,1,2\n", "line 3, column rating: '2' is not 1 or 0"),
        (HEADER + "z,eng,1,1\n", "line 2, column claim: 'z' is not the id"),
        (HEADER + "a,Japan,1,1\n", "line 2, column group: 'Japan' is not"),
        (HEADER + "a,eng,1,1\nb,eng,,1\na,eng,2,1\n", "line 3, column rater: the empty cell"),
        (HEADER + "a,eng,1,1\na,eng,1,0\n", "line 3: rater 1 of group eng gave the opposite"),
        (HEADER + "a,eng,1,\n", "holds no rating"),
        ("claim,group,rating\na,eng,1\n", "no column for rater"),
        ("rater,group,rating\na,eng,1\n", "no column for claim"),
    ],
)
def test_faults_are_named(read, text, cause):
    with pytest.raises(InputError, match=f"ratings.csv.*{cause}"):
        read(text)


def test_one_wrong_check_drops_that_rater_of_that_group(read):
    ratings = read(HEADER + "a,eng,1,1\nice,eng,1,1\nice,eng,1,0\na,zho,1,1\nice,zho,1,1\nb,zho,2,0\n")
    assert attentive(ratings, CLAIMS).to_numpy().tolist() == [["a", "zho", "1", 1], ["b", "zho", "2", 0]]
    assert attentive(ratings, CLAIMS.drop(columns="check")).equals(ratings)


def test_the_papers_example_of_a_share(read):
    ratings = read(HEADER + "".join(f"a,eng,{rater},{int(rater < 13)}\n" for rater in range(20)))
    assert rated_shares(ratings).to_dict("records") == [{"claim": "a", "group": "eng", "share": 0.65}]


def test_alpha_matches_nltk_with_gaps_and_ignores_the_order_of_rows(sample):
    ratings = sample.sample(frac=0.7, random_state=0)
    table = rater_agreement(ratings)
    assert table[["group", "raters"]].to_numpy().tolist() == [["eng", 5], ["jpn", 5], ["zho", 5]]
    for row in table.itertuples():
        triples = ratings.loc[ratings["group"] == row.group, ["rater", "claim", "rating"]].to_numpy()
        assert row.low < row.alpha < row.high
        assert row.alpha == pytest.approx(AnnotationTask(triples.tolist()).alpha())
    assert table.equals(rater_agreement(ratings.sort_index()))


def test_pairs_go_round_the_circle():
    assert group_pairs(["eng", "zho", "jpn"]) == [("eng", "zho"), ("zho", "jpn"), ("jpn", "eng")]
    assert group_pairs(["eng", "zho"]) == [("eng", "zho")]
    for languages in ("abcdefg"[:n] for n in range(8)):
        assert sorted(tuple(sorted(pair)) for pair in group_pairs(languages)) == list(
            combinations(languages, 2)
        )


def test_groups_are_compared_on_the_claims_that_both_rated(sample):
    shares = rated_shares(sample).iloc[1:]
    table = group_correlations(shares, ["eng", "zho", "jpn", "kor"]).set_index("group")
    wide = shares.set_index(["claim", "group"])["share"].unstack()
    assert table.loc[["eng-zho", "zho-jpn", "kor-eng"], "n"].tolist() == [23, 24, 0]
    for method in ("pearson", "spearman"):
        assert table.loc["eng-zho", method] == pytest.approx(wide["eng"].corr(wide["zho"], method))


@pytest.mark.parametrize("function", ["analyze_ratings", "calibrate"])
def test_a_workbook_of_claims_with_two_sheets_is_told_its_own_option(tmp_path, function):
    with pd.ExcelWriter(tmp_path / "claims.xlsx") as workbook:
        for sheet in ("first", "second"):
            CLAIMS.to_excel(workbook, sheet_name=sheet, index=False)
    with pytest.raises(InputError, match=r"choose one of its sheets \(--claims-sheet"):
        getattr(colingua, function)(tmp_path / "claims.xlsx", tmp_path / "ratings.csv")
