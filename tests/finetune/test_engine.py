import copy
import dataclasses
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers
from torch import nn

from colingua import InputError
from colingua.finetune.dropout import Dropout
from colingua.finetune.engine import Run, train
from colingua.finetune.hardware import Hardware
from colingua.finetune.settings import HardwareSettings, TrainingSettings

CPU = Hardware(torch.device("cpu"), torch.float32)
SETTINGS = TrainingSettings(epochs=4, learning_rate=0.05, batch_size=8, patience=9, warmup=0.2)


class KilledError(Exception):
    pass


class Regression:
    fingerprint, memory_advice = "toy", "Lower the batch."

    def __init__(self, die_at=None, scores=None):
        self.inputs = torch.randn(40, 4, generator=torch.Generator().manual_seed(0))
        self.die_at, self.scores, self.seen = die_at, scores, []

    def batches(self, size, random):
        return np.split(random.permutation(40), 40 // size)

    def loss(self, model, rows):
        if len(self.seen) == self.die_at:
            raise KilledError
        self.seen.append(rows)
        inputs = self.inputs[rows]
        return (model(inputs.to(model[0].weight.dtype))[:, 0] - 3 * inputs[:, 0]).square().mean()

    def dev_score(self, model):
        return self.scores.pop(0) if self.scores else -float((model[0].weight.float().sum() - 1) ** 2)


def network(dropout=0.3):
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(4, 8), Dropout(dropout), nn.Linear(8, 1))


def weights(model):
    return torch.cat([weight.detach().flatten() for weight in model.parameters()]).tolist()


def test_it_takes_the_steps_of_a_textbook_loop():
    ours, theirs, task = network(0), network(0), Regression(scores=[1, 2, 3, 4])
    train(ours, task, Run(SETTINGS, CPU))
    groups = [
        {"params": [theirs[0].weight, theirs[2].weight]},
        {"params": [theirs[0].bias, theirs[2].bias], "weight_decay": 0},
    ]
    optimizer = torch.optim.AdamW(groups, 0.05, weight_decay=0.01)
    # Ours leaves out its first step, whose rate is zero.
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, 5, 21)
    optimizer.step()
    for rows in task.seen:
        schedule.step()
        optimizer.zero_grad()
        Regression().loss(theirs, rows).backward()
        nn.utils.clip_grad_norm_(theirs.parameters(), 1)
        optimizer.step()
    assert weights(ours) == pytest.approx(weights(theirs), abs=1e-5)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("die_at", [1, 5, 13, 19])
def test_a_killed_run_resumes_and_ends_as_an_unbroken_one(tmp_path, dtype, die_at):
    run = Run(SETTINGS, Hardware(CPU.device, dtype), checkpoints=tmp_path, seconds_between_checkpoints=0)
    unbroken, resumed, rest = network(), network(), Regression()
    epochs = train(unbroken, Regression(), run)
    with pytest.raises(KilledError):
        train(network(), Regression(die_at), run)
    assert train(resumed, rest, run) == epochs
    assert len(rest.seen) == 20 - die_at
    assert weights(resumed) == weights(unbroken)
    assert not list(tmp_path.iterdir())


def test_another_runs_checkpoint_or_a_damaged_one_is_not_used(tmp_path):
    run = Run(SETTINGS, CPU, checkpoints=tmp_path, seconds_between_checkpoints=0)
    with pytest.raises(KilledError):
        train(network(), Regression(7), run)
    other, after_damage = Regression(), Regression()
    train(network(), other, dataclasses.replace(run, seed=1))
    (checkpoint,) = tmp_path.iterdir()
    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    train(network(), after_damage, run)
    assert len(other.seen) == len(after_damage.seen) == 20


def test_early_stopping_keeps_the_best_epoch():
    model, by_epoch = network(), []
    settings = SETTINGS.model_copy(update={"epochs": 9, "patience": 2})
    run = Run(settings, CPU, after_epoch=lambda _: by_epoch.append(weights(model)))
    epochs = train(model, Regression(scores=[1, 5, 5, 4, 9]), run)
    assert [epoch.dev_score for epoch in epochs] == [1, 5, 5, 4]
    assert weights(model) == by_epoch[1] != by_epoch[3]


def test_the_seed_alone_decides_a_run_and_the_callers_random_state_is_kept():
    found = []
    for seed, outside in [(0, 1), (0, 2), (1, 1)]:
        model = network()
        state = copy.deepcopy(torch.manual_seed(outside).get_state())
        train(model, Regression(), Run(SETTINGS, CPU, seed))
        assert torch.get_rng_state().equal(state)
        found.append(weights(model))
    assert found[0] == found[1] != found[2]


def test_out_of_memory_and_divergence_name_the_setting():
    greedy, wild = Regression(), Regression()
    greedy.loss = lambda *_: torch.empty(2**50)
    wild.inputs *= torch.inf
    with pytest.raises(InputError, match=r"out of memory\. Lower the batch"):
        train(network(), greedy, Run(SETTINGS, CPU))
    with pytest.raises(InputError, match=r"Lower training\.learning_rate"):
        train(network(), wild, Run(SETTINGS, CPU))


@pytest.mark.parametrize(
    ("cuda", "mps", "abilities", "chosen"),
    [
        ((9, 0), 0, {}, "cuda bfloat16"),
        ((7, 5), 0, {"avx512_bf16": True}, "cuda float32"),
        (None, 1, {}, "mps float32"),
        (None, 0, {"amx_bf16": True}, "cpu bfloat16"),
        (None, 0, {"avx512_f": True, "avx512_bf16": False}, "cpu float32"),
    ],
)
def test_bfloat16_is_chosen_only_where_the_hardware_has_it(monkeypatch, cuda, mps, abilities, chosen):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: int(bool(cuda)))
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: cuda)
    monkeypatch.setattr(torch.mps, "device_count", lambda: mps)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: abilities)
    assert str(Hardware.choose(HardwareSettings())) == chosen
    with pytest.raises(InputError, match="no cuda:1"):
        Hardware.choose(HardwareSettings(device="cuda:1"))


def test_it_imports_without_the_pipeline_and_text_extras():
    absent = ["dvc", "mlflow", "optuna", "great_expectations", "matplotlib", "polars", "jieba", "fugashi"]
    modules = (
        "colingua.transfer.measurement, colingua.transfer.tasks.sentiment, colingua.transfer.tasks.parsing"
    )
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); import {modules}"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
