import io
import json
import shutil

import pandas as pd
import pytest
from made_up_languages import write_language
from ruamel.yaml import YAML

from colingua import InputError, pair_features
from colingua.cli.main import main
from colingua.features import pair_values
from colingua.features.per_language import context
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.inspection import inspect_files
from colingua.features.per_language.texts import read_tokens
from colingua.pipeline.gates import features as gates
from colingua.pipeline.gates.gate import GateError, enforce

CODES = ["eng", "deu", "fra", "spa"]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    root = tmp_path_factory.mktemp("languages")
    return root, {code: write_language(root, code) for code in [*CODES, "nld"]}


@pytest.fixture
def blocks(written, tmp_path, monkeypatch):
    shutil.copytree(written[0], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return {code: dict(written[1][code]) for code in CODES}


def to_english(measured):
    return measured.pairs[measured.pairs["target"] == "eng"].set_index("source")


def test_the_planted_differences_are_recovered(blocks):
    measured = pair_features({"languages": blocks})
    assert list(measured.pairs.columns[:6]) == ["source", "target", "lcr_pron", "lcr_verb", "ltq", "esd"]
    assert len(measured.pairs) == 12
    english = measured.languages.set_index("language").loc["eng"]
    assert (english["ptr"], english["vtr"], english["tagger_accuracy"]) == pytest.approx(
        (1 / 8, 1 / 8, 1), abs=0.01
    )
    rows = to_english(measured)
    assert rows.loc["spa", "lcr_pron_low"] < (1 / 8) / (0.5 / 7.5) < rows.loc["spa", "lcr_pron_high"]
    assert rows["ltq_raw"].tolist() == pytest.approx([0.95, 0.7, 0.4], abs=0.12)
    assert (rows["ltq"].mean(), rows["ltq"].std()) == pytest.approx((0, 1))
    assert rows["esd"].is_monotonic_increasing
    assert (rows["esd_precision"] > 0.9).all()


def test_a_new_language_computes_only_its_own_steps_and_pairs(blocks, written, monkeypatch):
    before = pair_features({"languages": blocks}, cache="cache")
    calls = []

    def spy(module, name, languages_of):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: calls.append(languages_of(*a)) or real(*a, **k))

    spy(context, "train_crf", lambda _, language, folder: {language})
    for name in ("hit_ratio", "emotion_distance"):
        spy(pair_values, name, lambda one, other, *_: {one.language, other.language})
    after = pair_features({"languages": blocks | {"Dutch": written[1]["nld"]}}, cache="cache")
    assert len(calls) == 2 + 8 + 4
    assert all("nld" in languages for languages in calls)
    pd.testing.assert_series_equal(to_english(after)["ltq_raw"].drop("nld"), to_english(before)["ltq_raw"])
    assert to_english(after).loc["deu", "ltq"] != to_english(before).loc["deu", "ltq"]


def test_without_a_dictionary_one_is_induced_from_other_lines_than_are_counted(blocks):
    del blocks["deu"]["dictionaries"]
    german = to_english(pair_features({"languages": blocks})).loc["deu"]
    assert german["ltq_sentences"] == 400
    assert german["ltq_raw"] > 0.5


def test_a_direct_dictionary_replaces_the_pivot(blocks, tmp_path):
    german, french = (
        [line.split()[1] for line in (tmp_path / code / "dictionary.txt").read_text().splitlines()]
        for code in ("deu", "fra")
    )
    (tmp_path / "deu/wrong.txt").write_text("\n".join(map(" ".join, zip(german, french[::-1], strict=True))))
    blocks["deu"]["direct_dictionaries"] = {"fr": "wrong.txt"}
    pairs = pair_features({"languages": blocks}).pairs.set_index(["source", "target"])
    assert set(pairs.index[pairs["ltq_reason"].str.contains("dictionary is wrong")]) == {
        ("deu", "fra"),
        ("fra", "deu"),
    }

    (tmp_path / "deu/wrong.txt").write_text("\n".join(map(" ".join, zip(french, german, strict=True))))
    with pytest.raises(InputError, match=r"wrong\.txt: the dictionary is reversed"):
        pair_features({"languages": blocks})


def test_what_lacks_its_files_is_missing_with_the_reason_in_every_format(blocks, tmp_path, capsys):
    blocks["deu"] = {"folder": "deu", "corpus": "news.txt"}
    YAML().dump({"languages": blocks}, tmp_path / "plan.yaml")
    printed = {}
    for form in ("json", "csv", "table"):
        main(["features", "plan.yaml", "--cache", "cache", "--format", form])
        printed[form] = capsys.readouterr().out
    row = json.loads(printed["json"])["pairs"][0]
    assert (row["target"], row["lcr_pron"], row["ltq"], row["esd"]) == ("deu", None, None, None)
    for name, reason in [
        ("lcr_pron", "no treebank"),
        ("ltq", "no parallel text"),
        ("esd", "no vectors for deu"),
    ]:
        assert reason in row[f"{name}_reason"]
        assert reason in printed["table"]
    assert pd.read_csv(io.StringIO(printed["csv"]))["esd"].notna().sum() == 6


def swap_columns(text):
    return "\n".join(" ".join(line.split()[::-1]) for line in text.splitlines())


@pytest.mark.parametrize(
    ("file", "spoil", "message"),
    [
        ("parallel.txt", lambda text: text.partition("\n")[2], "differ in length. It has 799 lines.* 800"),
        ("dictionary.txt", swap_columns, "the dictionary is reversed"),
        ("dictionary.txt", lambda _: "cat кот\ndog пёс\n", "most are Cyrillic"),
        ("trees.conllu", lambda _: "1\tкот\t_\tNOUN\t_\t_\t0\troot\t_\t_\n", "most are Cyrillic"),
        ("talks.txt", lambda _: "\n", "the corpus is empty"),
        ("news.txt", lambda _: "Это не тот язык.\n", "most are Cyrillic"),
    ],
)
def test_a_wrong_file_is_refused_by_the_function_and_by_the_gate(blocks, tmp_path, file, spoil, message):
    path = tmp_path / "deu" / file
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InputError, match=f"deu/{file}: .*{message}"):
        pair_features({"languages": blocks})

    languages = {code: LanguageFiles(**block) for code, block in blocks.items()}
    english = read_tokens(languages["eng"], "eng")
    facts = pd.concat(
        [inspect_files(files, code, english) for code, files in languages.items()], ignore_index=True
    )
    with pytest.raises(GateError, match=f"deu/{file}") as raised:
        enforce("files", [gates.files(facts)])
    assert str(raised.value).count("breaks the rule") == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"deu": {"corpas": "x"}}, "corpas is not a setting here. Did you mean corpus"),
        ({"deu": {"corpus": "absent.txt"}}, "absent.txt: no such file"),
        ({"deu": {"corpus": "a", "second_corpus": "a"}}, "in both corpora"),
        ({"German": {}}, "stands twice"),
        ({"Germn": {}}, "Did you mean German"),
    ],
)
def test_a_wrong_plan_is_refused(blocks, change, message):
    with pytest.raises(InputError, match=message):
        pair_features({"languages": blocks | change})


def test_translations_are_learned_from_the_text_but_not_from_the_lines_that_they_judge(blocks, tmp_path):
    dictionary, shuffled = tmp_path / "deu/dictionary.txt", tmp_path / "fra/parallel.txt"
    english, german = zip(*map(str.split, dictionary.read_text().splitlines()), strict=True)
    dictionary.write_text("\n".join(map(" ".join, zip(english, german[::-1], strict=True))))
    shuffled.write_text("\n".join(shuffled.read_text().splitlines()[::-1]))
    pivoted, learned = (
        to_english(pair_features({"languages": blocks, "ltq": {"induce": induce}}))["ltq_raw"]
        for induce in (False, True)
    )
    assert pivoted[["deu", "fra"]].isna().all()
    assert learned["deu"] > 0.5
    assert pd.isna(learned["fra"])
