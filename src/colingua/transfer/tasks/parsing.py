"""Dependency parsing, by labelled attachment score."""

from pathlib import Path

import numpy as np
import pandas as pd

from colingua.finetune.engine import Run
from colingua.finetune.hardware import Hardware
from colingua.finetune.parser import Parser
from colingua.finetune.parser_settings import ParserSettings, ParserTraining
from colingua.finetune.progress import Epoch
from colingua.metrics.attachment import Tree, attachment_counts, las

Model, Training = ParserSettings, ParserTraining
measure = las


def load(folder: Path, hardware: Hardware, shared: object) -> Parser:
    return Parser.load(folder, hardware)


def fit(
    train: pd.DataFrame, dev: pd.DataFrame, settings: ParserSettings, run: Run
) -> tuple[Parser, list[Epoch]]:
    model = Parser(settings, train["relations"].explode().tolist(), run.hardware, run.seed)
    return model, model.fit(*_columns(train), _columns(dev), run)


def outcomes(model: Parser, test: pd.DataFrame) -> tuple[np.ndarray, list[str]]:
    tags, gold = _columns(test)
    parsed = model.parse(tags)
    # Every sentence gets one root, whatever the model has learnt.
    labels = [name for tree in parsed for name in tree.relations if name != "root"]
    return attachment_counts(gold, parsed), labels


def _columns(examples: pd.DataFrame) -> tuple[list[list[str]], list[Tree]]:
    tags, heads, relations = (
        [np.asarray(cell).tolist() for cell in examples[name]] for name in ("tags", "heads", "relations")
    )
    return tags, list(map(Tree, heads, relations, strict=True))
