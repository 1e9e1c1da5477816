"""Train CLUSTER's models into their folders."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from colingua.corpora.cache import once
from colingua.corpora.writing import replacing
from colingua.finetune.encoder_settings import EncoderSettings
from colingua.finetune.engine import Run
from colingua.finetune.hardware import Hardware
from colingua.perspectives.examples import examples
from colingua.perspectives.models import fit_community
from colingua.pipeline.cluster_layout import ClusterLayout
from colingua.pipeline.frames import read_table
from colingua.pipeline.params import own, shared
from colingua.pipeline.resume import resume_folder
from colingua.pipeline.settings.cluster import Cluster
from colingua.transfer.digests import digest_of
from colingua.transfer.history import save_trained


def train_settings(stage: str, language: str, method: str, settings: Sequence[str]) -> None:
    """A finished model waits in the resume folder for the others, so that a kill doesn't lose it."""
    layout, cluster, seed = ClusterLayout(language), own("cluster", Cluster), shared("seed", int)
    pairs, hardware = read_table(layout.pairs(method)), Hardware.choose(cluster.hardware)
    resume, finished = resume_folder(stage) / f"{language}-{method}", {}
    for setting in settings:
        run = Run(cluster.training, hardware, seed, f"{language} {method} {setting}", resume)
        train, dev = (examples(pairs, setting, split) for split in ("train", "dev"))
        key = (digest_of(train), digest_of(dev), cluster, seed, str(hardware))
        finished[setting] = once(resume, key, partial(train_into, train, dev, cluster.model, run))
    with replacing(layout / f"models/{method}") as scratch:
        for setting, folder in finished.items():
            shutil.copytree(folder, scratch / setting)
    shutil.rmtree(resume)


def train_into(
    train: pd.DataFrame, dev: pd.DataFrame, model: EncoderSettings, run: Run, folder: Path
) -> None:
    classifier, epochs = fit_community(train, dev, model, run)
    save_trained(folder, classifier, run.hardware, epochs)
