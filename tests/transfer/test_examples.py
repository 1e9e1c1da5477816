import gzip
import json

import pandas as pd
import pytest

from colingua import InputError
from colingua.transfer.examples import read_examples
from colingua.transfer.files import DataFiles

ROWS = [('Good, very "good"; yes', 5), ("Bad\nand late", 1), ("null", 3), ("NA", 4), ("Meh", 2)]
TABLE = pd.DataFrame(ROWS, columns=["text", "label"])
EXPECTED = [[ROWS[0][0], "positive"], [ROWS[1][0], "negative"], ["NA", "positive"], ["Meh", "negative"]]
JSON_LINES = "".join(json.dumps({"Text": text, "label": stars}) + "\n" for text, stars in ROWS)


def read(path, content=None, task="sentiment", **settings):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_examples(task, path, DataFiles(files=path, **settings))[["text", "label"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", TABLE.to_csv(index=False)),
        ("a.tsv", TABLE.to_csv(sep="\t")),
        (
            "a.csv",
            "\ufeffMy reviews\n\n" + TABLE.astype({"label": float}).to_csv(sep=";", decimal=",", index=False),
        ),
        (
            "a.CSV",
            TABLE.rename(columns=lambda name: f" {name.upper()} ")
            .iloc[:, ::-1]
            .to_csv(lineterminator="\r\n"),
        ),
        ("a.jsonl", "\ufeff" + JSON_LINES + "\n"),
        ("a.jsonl.gz", gzip.compress(JSON_LINES.encode(), mtime=0)),
    ],
    ids=range(6),
)
def test_every_usual_form_gives_the_same_examples(tmp_path, name, content):
    assert read(tmp_path / name, content) == EXPECTED


def test_commas_in_a_tab_separated_file_with_a_stray_quote(tmp_path):
    found = read(tmp_path / "a.tsv", 'label\ttext\n5\t"Great, he said\n1\tNo, no\n4\tYes, yes\n')
    assert [text for text, _ in found] == ['"Great, he said', "No, no", "Yes, yes"]


def test_ignore_outranks_the_stars_and_nan_is_no_text(tmp_path):
    content = JSON_LINES + '{"text": NaN, "label": 5}'
    assert read(tmp_path / "a.jsonl", content, ignore=[2, 4]) == EXPECTED[:2]


def test_half_an_emoji_in_json_is_replaced(tmp_path):
    assert read(tmp_path / "a.jsonl", r'{"text": "Great \ud83d", "label": 5}') == [["Great ?", "positive"]]


def test_a_spreadsheet_with_named_columns(tmp_path):
    TABLE.set_axis(["Review", "Stars"], axis=1).to_excel(tmp_path / "a.xlsx", startrow=2)
    assert read(tmp_path / "a.xlsx", text_column="review", label_column="stars") == EXPECTED


def test_a_tab_separated_file_without_quoting_loses_no_row(tmp_path):
    content = 'text\tlabel\n"Best" ever\t5\n"Never again\t1\nA 12" pizza\t4\n'
    assert read(tmp_path / "a.tsv", content) == [
        ['"Best" ever', "positive"],
        ['"Never again', "negative"],
        ['A 12" pizza', "positive"],
    ]


def test_aspect_sets_keep_the_sentences_whose_opinions_agree(tmp_path):
    def sentence(text, *polarities):
        opinions = "".join(f'<Opinion polarity="{polarity}"/>' for polarity in polarities)
        return f"<sentence>\n<text>{text}</text>\n<Opinions>{opinions}</Opinions></sentence>"

    cases = [("Tea &amp; cake", "positive", "positive"), ("Both", "positive", "negative"), ("None",)]
    xml = f"<Reviews>{''.join(sentence(*case) for case in cases)}</Reviews>"
    assert read(tmp_path / "a.xml", xml) == [["Tea & cake", "positive"]]
    acos = "Cold####[['x', 'food', 'negative', 'y']]\n"
    acos += "Both####[['', '', 'negative', ''], ['', '', 'positive', '']]"
    assert read(tmp_path / "a.txt", acos, format="acos") == [["Cold", "negative"]]


def test_a_pattern_with_labels_of_ones_own(tmp_path):
    settings = {"pattern": "(?P<text>.*);(?P<label>.*)", "labels": {"spam": [1], "ham": [0]}, "ignore": ["?"]}
    assert read(tmp_path / "a.txt", "a; b;1\nc;?\nd;HAM\n", **settings) == [["a; b", "spam"], ["d", "ham"]]


def tree(*arcs):
    return "".join(f"{n}\tw\t_\tX\t_\t_\t{head}\t{name}\t_\t_\n" for n, (head, name) in enumerate(arcs, 1))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,label\nfine,1\nawful,0\n", "a.csv, line 3: unknown label '0'"),
        ("a.csv", "text,label\nfine,1\nawful,\n", "line 3: the label is missing"),
        ("a.csv", "text,label\nfine,1\nno, never,1\n", "line 3: more cells"),
        ("a.csv", 'text,label\n"open,5\nbad,1\n"fine" too,4\n', "line 2: .*quote"),
        ("a.tsv", 'text\tlabel\n"open\t5\nbad\t1\nfive inch"\t4\n', "line 2: .*quote"),
        ("a.csv", 'text,label\n"open,5\nbad,1\nfive inch",4\n', "line 2: .*quote"),
        ("a.csv", "review,stars\nfine,1\n", "no row names both text and label. Found: review, stars"),
        ("a.csv", "text,label\nso so,3\n", "holds no example"),
        ("a.jsonl", '{"text": "a", "label": 1}\n{"text": ', "line 2: not one whole JSON object"),
        ("a.jsonl", '{"text": ["a"], "label": 1}', "line 1: .*one value"),
        ("a.jsonl", "[" * 100_000, "line 1: not one whole JSON object"),
        ("a.xml", "<a><b></a>", "not well-formed XML .*line 1"),
        ("a.conllu", tree((0, "root"), (3, "dep"), (2, "dep")), "line 2: the word's heads lead back to it"),
        (
            "a.conllu",
            tree((0, "root"), (0, "root")),
            "line 2: a tree has one word with head 0, and this has 2",
        ),
        ("a.conllu", tree((2, "dep"), (1, "dep")), "line 1: .* has 0"),
        ("a.conllu", tree((0, "root"), ("_", "dep")), "line 2: the word needs"),
        ("a.conllu", tree((0, "root"), *[(1, "dep")] * 500), "the limit is 500"),
    ],
    ids=range(17),
)
def test_bad_files_are_refused_with_the_place_and_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, content, "parsing" if "conllu" in name else "sentiment")
