"""Search one community's training settings, and keep the best trial's model."""

import shutil

from colingua.corpora.digests import repr_digest
from colingua.corpora.writing import replacing
from colingua.finetune.engine import Run
from colingua.finetune.hardware import Hardware
from colingua.pipeline.cluster_layout import ClusterLayout
from colingua.pipeline.cluster_tuning import tune_community
from colingua.pipeline.frames import read_table, write_table
from colingua.pipeline.params import own, shared
from colingua.pipeline.resume import resume_folder
from colingua.pipeline.settings.cluster import Cluster, ClusterSweep
from colingua.transfer.digests import digest_of


def run(language: str) -> None:
    layout, cluster, sweep = (
        ClusterLayout(language),
        own("cluster", Cluster),
        own("cluster_sweeps", ClusterSweep, language),
    )
    pairs = read_table(layout.pairs(sweep.method))
    training = Run(
        cluster.training, Hardware.choose(cluster.hardware), shared("seed", int), f"{language} trial"
    )
    # The number of trials is no part of the name, so that raising it continues the study.
    inputs = (digest_of(pairs), cluster.model, training, sweep.model_dump(exclude={"trials"}))
    study = resume_folder("sweep_cluster") / repr_digest(inputs)[:20]
    trials, best = tune_community(pairs, cluster.model, training, sweep, study)
    with replacing(layout / "sweep") as scratch:
        shutil.copytree(best, scratch / "best")
        write_table(scratch / "trials.parquet", trials)
