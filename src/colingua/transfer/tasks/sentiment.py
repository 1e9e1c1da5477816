"""Sentiment, or any other classes of text, by macro F1."""

import numpy as np
import pandas as pd

from colingua.finetune.classifier import Classifier
from colingua.finetune.encoder_settings import EncoderSettings, EncoderTraining
from colingua.finetune.engine import Run
from colingua.finetune.progress import Epoch
from colingua.metrics.macro_f1 import class_counts, macro_f1

Model, Training = EncoderSettings, EncoderTraining
load, measure = Classifier.load, macro_f1


def fit(
    train: pd.DataFrame, dev: pd.DataFrame, settings: EncoderSettings, run: Run
) -> tuple[Classifier, list[Epoch]]:
    model = Classifier(settings, sorted(set(train["label"])), run.hardware, run.seed)
    return model, model.fit(*_columns(train), _columns(dev), run)


def outcomes(model: Classifier, test: pd.DataFrame) -> tuple[np.ndarray, list[str]]:
    texts, labels = _columns(test)
    predicted = model.predict(texts)
    return class_counts(model.numbers(labels), model.numbers(predicted), len(model.classes)), predicted


def _columns(examples: pd.DataFrame) -> tuple[list[str], list[str]]:
    return examples["text"].tolist(), examples["label"].tolist()
