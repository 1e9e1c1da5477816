"""Each file here would make an empty folder if its code ran."""

import json
import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch
import transformers

from colingua.corpora.pair_tables import read_pair_table
from colingua.corpora.settings import read_yaml
from colingua.errors import InputError
from colingua.finetune.hardware import Hardware
from colingua.finetune.parser import Parser
from colingua.languages import mtvec
from colingua.perspectives.paraphrase.translation import Translator
from colingua.perspectives.pretrained import WordPredictor
from colingua.ranking.scorers import load_ranker
from colingua.text.encoders import load_encoder
from colingua.text.tagging.backends import load_tagger

CPU = Hardware(torch.device("cpu"), torch.float32)
STORED = Path(__file__).parent
HUGGING_FACE = {
    "encoder": lambda folder: load_encoder(folder, -1),
    "language model": lambda folder: WordPredictor(str(folder), "masked", CPU),
    "translator": lambda folder: Translator(str(folder), "eng", "deu", CPU)._decoder,
}


class Code:
    def __init__(self, mark):
        self.mark = str(mark)

    def __reduce__(self):
        return os.mkdir, (self.mark,)


@pytest.fixture
def code(tmp_path):
    code = Code(mark := tmp_path / "it ran")
    pickle.loads(pickle.dumps(code))
    mark.rmdir()  # so it does leave its mark
    yield code
    assert not mark.exists()


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(STORED / "encoder", tmp_path / "model")


@pytest.mark.parametrize("kind", HUGGING_FACE)
def test_pickled_hugging_face_weights(model, code, kind):
    if kind == "translator":
        transformers.T5Config(d_model=4, d_ff=4, num_layers=1, vocab_size=8).save_pretrained(model)
    (model / "model.safetensors").unlink()
    torch.save({"weight": code}, model / "pytorch_model.bin")
    with pytest.raises(InputError, match="damaged, or hold code"):
        HUGGING_FACE[kind](model)


@pytest.mark.parametrize("kind", HUGGING_FACE)
def test_a_hugging_face_model_with_its_own_code(model, code, kind, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: "y")  # transformers may ask whether to run it
    (model / "own.py").write_text(f"import os\nos.mkdir({code.mark!r})\n")
    (model / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.A"}}))
    with pytest.raises(InputError, match="custom code"):
        HUGGING_FACE[kind](model)


def test_a_stanza_model(tmp_path, code):
    (tmp_path / "resources.json").write_text("{}")
    for step in ("tokenize", "pos"):
        (tmp_path / "fr" / step).mkdir(parents=True)
        torch.save({"config": code}, tmp_path / "fr" / step / "own.pt")
    with pytest.raises(InputError, match="could run code"):
        load_tagger("stanza", "fra", tmp_path)


@pytest.mark.parametrize(
    ("name", "load"),
    [
        ("ranker.json", load_ranker),
        ("scores.pkl", read_pair_table),
        ("scores.parquet", read_pair_table),
        ("source-1/model/weights.safetensors", lambda path: Parser.load(path.parent, CPU)),
        ("tagger-1/weights.crfsuite", lambda path: load_tagger("crf", "eng", path.parent)),
    ],
)
def test_a_pickle_in_place_of_one_of_our_files(tmp_path, code, name, load):
    path = shutil.copytree(STORED, tmp_path / "stored") / name
    path.write_bytes(pickle.dumps(code))
    with pytest.raises(InputError):
        load(path)


def test_a_parquet_column_whose_type_is_a_pickle(tmp_path, code):
    notes = {
        "ARROW:extension:name": "arrow.py_extension_type",
        "ARROW:extension:metadata": pickle.dumps(code),
    }
    schema = pa.schema(
        [("source", "string"), ("target", "string"), pa.field("score", "int64", metadata=notes)]
    )
    pq.write_table(pa.table([["deu"], ["eng"], [70]], schema=schema), tmp_path / "scores.parquet")
    assert read_pair_table(tmp_path / "scores.parquet").to_numpy().tolist() == [["deu", "eng", 70]]


def test_a_python_tag_in_yaml(tmp_path, code):
    (tmp_path / "plan.yaml").write_text(f"seed: !!python/object/apply:os.mkdir [{code.mark!r}]\n")
    with pytest.raises(InputError, match="could not determine a constructor"):
        read_yaml(tmp_path / "plan.yaml")


def test_other_language_vectors_than_lang2vec_ships(tmp_path, code, monkeypatch):

    np.save(tmp_path / "learned.npy", np.array([code], object))
    monkeypatch.setattr(mtvec, "data_file", lambda name: tmp_path / name)
    with pytest.raises(InputError, match="not the file that lang2vec"):
        mtvec.vectors(["deu"])
