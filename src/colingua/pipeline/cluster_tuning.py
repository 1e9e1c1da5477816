"""An Optuna search over one community's training. It sees the train and dev splits, and no claim."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import optuna
import pandas as pd
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution
from optuna.trial import FrozenTrial, TrialState

from colingua.corpora.digests import repr_digest
from colingua.corpora.writing import replacing
from colingua.finetune.encoder_settings import EncoderSettings
from colingua.finetune.engine import Run
from colingua.finetune.progress import Epoch
from colingua.perspectives.examples import KEPT, examples
from colingua.pipeline.cluster_training import train_into
from colingua.pipeline.settings.cluster import ClusterSweep
from colingua.pipeline.studies import maximize
from colingua.transfer.history import read_history

_CHOICES = ("batch_size", "epochs", "lora_rank", "setting")
_Trial = optuna.Trial | FrozenTrial


def tune_community(
    pairs: pd.DataFrame, model: EncoderSettings, run: Run, sweep: ClusterSweep, folder: Path
) -> tuple[pd.DataFrame, Path]:
    """One row per trial, and the best trial's model. `folder` belongs to this one study."""
    train = pairs[(pairs["split"] == "train") & (pairs["verdict"] == KEPT)][: sweep.max_train]
    # One yardstick for all settings. With only the negatives reworded, style would give them away.
    dev = pd.concat([examples(pairs, setting, "dev") for setting in ("none", "both")])

    def model_of(trial: _Trial) -> Path:
        # A number alone could be that of another trial, made before the study's storage was changed.
        chosen = repr_digest(sorted(trial.params.items()))[:8]
        return folder / f"trial-{trial.number}-{chosen}"

    def fit(trial: _Trial, after_epoch: Callable[[list[Epoch]], None] | None = None) -> float:
        chosen = dict(trial.params)
        setting, rank = chosen.pop("setting"), chosen.pop("lora_rank")
        trying = replace(
            run, settings=run.settings.model_copy(update=chosen), checkpoints=folder, after_epoch=after_epoch
        )
        with replacing(model_of(trial)) as scratch:
            train_into(
                examples(train, setting), dev, model.model_copy(update={"lora_rank": rank}), trying, scratch
            )
            return read_history(scratch).best_dev_score

    def objective(trial: optuna.Trial) -> float:
        def prune_if_behind(epochs: list[Epoch]) -> None:
            trial.report(epochs[-1].dev_score or 0, len(epochs))
            if len(epochs) < trial.params["epochs"] and trial.should_prune():
                raise optuna.TrialPruned

        score = fit(trial, prune_if_behind)
        if any(done.value >= score for done in trial.study.get_trials(states=[TrialState.COMPLETE])):  # type: ignore[operator]
            shutil.rmtree(model_of(trial))  # it can never be the best
        return score

    space: dict[str, BaseDistribution] = {
        "learning_rate": FloatDistribution(*sweep.learning_rate, log=True),
        "warmup": FloatDistribution(*sweep.warmup),
        **{name: CategoricalDistribution(getattr(sweep, name)) for name in _CHOICES},
    }
    pruner = optuna.pruners.MedianPruner(n_startup_trials=2)
    trials = maximize(objective, space, folder.with_suffix(".log"), sweep.trials, run.seed, pruner=pruner)
    best = max((one for one in trials if one.state == TrialState.COMPLETE), key=lambda one: one.value or 0)
    if not model_of(best).exists():  # another machine ran that trial of a shared study
        fit(best)
    rows = [
        {name: one.params[name] for name in space}  # a server may return them in another order
        | {
            "pairs": len(train),
            "dev_f1": one.value,
            "pruned": one.state == TrialState.PRUNED,
            "best": one is best,
        }
        for one in trials
    ]
    return pd.DataFrame(rows).rename_axis("trial").reset_index(), model_of(best)
