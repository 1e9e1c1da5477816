"""Whole parameter files. Only the stage that checks them imports this, so a new key reruns nothing else."""

from typing import Literal

from pydantic import NonNegativeFloat, NonNegativeInt

from colingua.pipeline.params import Settings
from colingua.pipeline.settings.ablation import Ablation, Evaluation
from colingua.pipeline.settings.benchmark import Benchmark
from colingua.pipeline.settings.names import Name
from colingua.pipeline.settings.sweep import Sweep, Tuned
from colingua.ranking.lambdarank_settings import LambdaRankSettings


class Experiment(Settings):
    name: Name
    downloads: list[Name]
    published_features: list[Literal["sun-2021"]]
    benchmarks: dict[Name, Benchmark]
    tuned: Tuned


class Root(Experiment):
    """The default experiment, and the settings that all experiments share."""

    seed: NonNegativeInt
    evaluation: Evaluation
    lambdarank: LambdaRankSettings
    ablations: dict[Name, Ablation]
    sweep: Sweep
    tolerance: dict[Literal["map", "ndcg", "regret"], NonNegativeFloat]
