"""The training loop. A task supplies its batches, its loss and its development score."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from colingua.errors import InputError
from colingua.finetune.checkpoints import Checkpoint
from colingua.finetune.hardware import Hardware, on_out_of_memory
from colingua.finetune.optimizer import Optimizer
from colingua.finetune.progress import Epoch, Progress
from colingua.finetune.settings import TrainingSettings

# float64 runs differ between machines only in their last digits, which this grid rounds away.
_FLOAT64_GRID = 2.0**-18


class Task(Protocol):
    fingerprint: str  # of the data, the model's settings and its starting weights
    memory_advice: str

    def batches(self, size: int, random: np.random.Generator) -> list[np.ndarray]:
        """One epoch's rows. Every epoch has the same number of batches."""

    def loss(self, model: Any, rows: np.ndarray) -> Tensor: ...

    def dev_score(self, model: Any) -> float | None:
        """Higher is better. None where there is no development split."""


@dataclass(frozen=True)
class Run:
    settings: TrainingSettings
    hardware: Hardware
    seed: int = 0
    name: str = "training"
    checkpoints: Path | None = None
    seconds_between_checkpoints: float = 120.0
    after_epoch: Callable[[list[Epoch]], None] | None = None  # may raise, to give the run up


def train(model: nn.Module, task: Task, run: Run) -> list[Epoch]:
    """Leave `model` with the weights of its best epoch. A killed run resumes, and ends as an unbroken one."""
    with on_out_of_memory(task.memory_advice), run.hardware.seeded(run.seed):
        loop = _Loop(model, task, run)
        loop.resume()
        loop.finish()
    model.eval()
    return loop.progress.epochs


def best_epoch(epochs: list[Epoch]) -> int:
    """Counted from 1. The earliest wins a tie, and the last wins where there are no scores."""
    scores = [epoch.dev_score for epoch in epochs if epoch.dev_score is not None]
    return 1 + int(np.argmax(scores)) if scores else len(epochs)


class _Loop:
    def __init__(self, model: nn.Module, task: Task, run: Run) -> None:
        self.task, self.run, self.settings = task, run, run.settings
        self.model = run.hardware.working_copy(model)
        self.optimizer = Optimizer(model, self.model, run.settings.weight_decay)
        self.steps_per_epoch = len(self._batches(0))
        self.steps = self.steps_per_epoch * run.settings.epochs
        inputs = (task.fingerprint, run.settings, run.seed, str(run.hardware))
        self.checkpoint = Checkpoint(run.checkpoints, *inputs) if run.checkpoints else None
        self.progress, self.saved_at = Progress(), time.monotonic()
        self.best: dict[str, Tensor] = {}

    def resume(self) -> None:
        if self.checkpoint and (stored := self.checkpoint.load()):
            self.progress, groups = stored
            self.optimizer.restore(groups)
            self.best = groups.get("best", {})

    def finish(self) -> None:
        start = self.progress.step
        with tqdm(desc=self.run.name, total=self.steps, initial=start, delay=2, mininterval=1) as bar:
            while not self._is_done():
                self._epoch(bar)
        if self.run.hardware.dtype == torch.float64:
            # Adding zero turns -0.0 into 0.0.
            self.best = {k: (v / _FLOAT64_GRID).round() * _FLOAT64_GRID + 0.0 for k, v in self.best.items()}
        self.optimizer.set_weights(self.best)
        if self.checkpoint:
            self.checkpoint.path.unlink(missing_ok=True)

    def _is_done(self) -> bool:
        epochs = self.progress.epochs
        stale = len(epochs) - best_epoch(epochs)
        return len(epochs) == self.settings.epochs or stale >= self.settings.patience

    def _epoch(self, bar: tqdm) -> None:
        progress = self.progress
        epoch = len(progress.epochs)
        self.model.train()
        for rows in self._batches(epoch)[progress.step - epoch * self.steps_per_epoch :]:
            self._step(rows)
            bar.update()
            self._save_when_due()
        self.model.eval()
        with torch.no_grad():
            score = self.task.dev_score(self.model)
        mean_loss = progress.loss_sum / self.steps_per_epoch
        progress.epochs.append(Epoch(loss=round(mean_loss, 4), dev_score=score and round(score, 4)))
        progress.loss_sum = 0.0
        if best_epoch(progress.epochs) == epoch + 1:
            self.best = self.optimizer.weights()
        bar.set_postfix(epoch=epoch + 1, dev=score, refresh=False)
        if self.run.after_epoch:
            self.run.after_epoch(progress.epochs)

    def _batches(self, epoch: int) -> list[np.ndarray]:
        return self.task.batches(self.settings.batch_size, np.random.default_rng([self.run.seed, epoch]))

    def _step(self, rows: np.ndarray) -> None:
        step = self.progress.step
        # Seeded by its number, a step needs no random state from a checkpoint.
        torch.manual_seed(int(np.random.SeedSequence([self.run.seed, step]).generate_state(1)[0]))
        loss = self.task.loss(self.model, rows)
        loss.backward()
        rising = math.ceil(self.settings.warmup * self.steps)
        share = (step + 1) / (rising + 1) if step < rising else (self.steps - step) / (self.steps - rising)
        self.optimizer.step(share * self.settings.learning_rate)
        self.progress.loss_sum += loss.item()
        self.progress.step += 1
        if not math.isfinite(self.progress.loss_sum):
            raise InputError(
                f"{self.run.name}: the loss is no longer a number. Lower training.learning_rate."
            )

    def _save_when_due(self) -> None:
        if self.checkpoint and time.monotonic() - self.saved_at >= self.run.seconds_between_checkpoints:
            self.checkpoint.save(self.progress, self.optimizer.state() | {"best": self.best})
            self.saved_at = time.monotonic()
