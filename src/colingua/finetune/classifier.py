"""A text classifier on the mean and maximum of an encoder's states (Sun et al. 2021, appendix B)."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

import numpy as np
import torch
from torch import Tensor, nn

from colingua.corpora.digests import repr_digest
from colingua.errors import InputError
from colingua.finetune import engine, stored
from colingua.finetune.encoder import Encoder, FrozenStates
from colingua.finetune.encoder_settings import EncoderSettings
from colingua.finetune.hardware import Hardware, on_out_of_memory, widened
from colingua.finetune.packing import by_length, pack
from colingua.finetune.progress import Epoch
from colingua.metrics.macro_f1 import class_counts, macro_f1
from colingua.text.encoders import load_encoder

_PIECES_PER_BATCH = {"cpu": 2048, "mps": 8192, "cuda": 32768}  # when predicting
_CLOSE_CALL = 0.1  # between two logits: about twice the largest error of bfloat16 in mBERT


class _Description(stored.Description):
    kind: Literal["classifier"] = "classifier"
    settings: EncoderSettings
    classes: list[str]
    base: str  # a digest of the pretrained weights


class _Network(nn.Module):
    def __init__(self, encoder: Encoder, padding: int, classes: int) -> None:
        super().__init__()
        self.encoder, self.padding = encoder, padding
        self.head = nn.Linear(2 * encoder.width, classes)

    def forward(self, texts: Sequence[np.ndarray], shared: FrozenStates | None = None) -> Tensor:
        packed = pack(texts, self.padding, share_rows=self.encoder.shares_rows)
        states = widened(self.encoder(packed, shared))
        starts, lengths = (torch.from_numpy(part).to(states.device)[:, None] for part in packed[3:])
        steps = torch.arange(int(packed.lengths.max()), device=states.device)
        inside = steps < lengths
        # Past its end a text repeats its first piece, which leaves the maximum as it is.
        by_text = nn.functional.embedding(starts + steps * inside, states)
        mean = ((inside.to(states.dtype) / lengths)[:, None] @ by_text)[:, 0]
        pooled = torch.cat([mean, by_text.max(1).values], 1)
        return nn.functional.linear(pooled, widened(self.head.weight), widened(self.head.bias))


class Classifier:
    def __init__(
        self, settings: EncoderSettings, classes: Sequence[str], hardware: Hardware, seed: int = 0
    ) -> None:
        self.hardware, self.classes = hardware, list(classes)
        self._shared: FrozenStates | None = None
        with on_out_of_memory("Choose a smaller model.encoder."), hardware.seeded(seed):
            self._tokenizer, base = load_encoder(settings.encoder, settings.layer)
            if getattr(base, "pooler", None) is not None:
                base.pooler = None
            digest = stored.sample_digest(base)
            encoder = Encoder(base.to(hardware.full_dtype), settings)
            network = _Network(encoder, self._tokenizer.pad_token_id or 0, len(classes))
            self.network = network.to(hardware.device).eval()
        self.description = _Description(settings=settings, classes=self.classes, base=digest)

    @classmethod
    def load(cls, folder: Path, hardware: Hardware, shared: dict[str, FrozenStates] | None = None) -> Self:
        """Models that are loaded with one `shared` run their common frozen layers on a text only once."""
        description = stored.read_description(folder, _Description)
        classifier = cls(description.settings, description.classes, hardware)
        if classifier.description.base != description.base:
            raise InputError(f"{folder}: it was trained on other weights of {description.settings.encoder}.")
        stored.load_weights(folder, classifier.network)
        if shared is not None:
            classifier._shared = shared.setdefault(
                f"{description.base} {description.settings} {hardware}", {}
            )
        return classifier

    def save(self, folder: Path) -> None:
        stored.save_model(folder, self.description, self.network)

    def fit(
        self,
        texts: Sequence[str],
        labels: Sequence[str],
        dev: tuple[Sequence[str], Sequence[str]] | None,
        run: engine.Run,
    ) -> list[Epoch]:
        """`dev` holds texts and labels. Without it, the last epoch is kept."""
        vars(self).pop("_working", None)
        return engine.train(self.network, Classification(self, texts, labels, dev or ([], [])), run)

    def predict(self, texts: Sequence[str]) -> list[str]:
        return [self.classes[number] for number in self.logits(texts).argmax(1)]

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """Close calls are made again in full precision, so that rounding doesn't pick the class."""
        pieces = self.tokenize(texts)
        with on_out_of_memory("Lower model.max_length."):
            logits = _logits(self._working, pieces, self._shared)
            if self._working is not self.network:
                second, first = np.sort(logits, 1)[:, -2:].T
                close = np.flatnonzero(first - second < _CLOSE_CALL)
                logits[close] = _logits(self.network, [pieces[row] for row in close])
        return logits

    def tokenize(self, texts: Sequence[str]) -> list[np.ndarray]:
        limit, pieces = self.description.settings.max_length, []
        for start in range(0, len(texts), 1024):  # the tokenizer's own records are large
            chunk = list(texts[start : start + 1024])
            found = self._tokenizer(chunk, truncation=True, max_length=limit)["input_ids"]
            pieces += [np.array(text or [self.network.padding], np.int32) for text in found]
        return pieces

    def numbers(self, labels: Sequence[str]) -> np.ndarray:
        number_of = {name: number for number, name in enumerate(self.classes)}
        if unknown := set(labels) - set(number_of):
            raise InputError(f"the label {min(unknown)!r} is none of {', '.join(self.classes)}.")
        return np.array([number_of[label] for label in labels], int)

    @cached_property
    def _working(self) -> _Network:
        return self.hardware.working_copy(self.network)


@torch.no_grad()
def _logits(network: _Network, texts: list[np.ndarray], shared: FrozenStates | None = None) -> np.ndarray:
    logits = np.empty((len(texts), network.head.out_features))
    budget = _PIECES_PER_BATCH[network.head.weight.device.type]
    for rows in by_length(np.array([len(text) for text in texts]), budget):
        logits[rows] = network([texts[row] for row in rows], shared).cpu().numpy()
    return logits


class Classification:
    memory_advice = "Lower training.batch_size or model.max_length, or raise model.frozen_layers."

    def __init__(
        self,
        classifier: Classifier,
        texts: Sequence[str],
        labels: Sequence[str],
        dev: tuple[Sequence[str], Sequence[str]],
    ) -> None:
        self.texts, self.labels = classifier.tokenize(texts), classifier.numbers(labels)
        self.dev_texts, self.dev_labels = classifier.tokenize(dev[0]), classifier.numbers(dev[1])
        self.dev_states: FrozenStates = {}
        sizes = np.bincount(self.labels, minlength=len(classifier.classes))
        if not sizes.all():
            raise InputError(f"there is no training example of {classifier.classes[sizes.argmin()]}.")
        # Macro F1 counts every class alike, so the loss does too.
        self.weights = len(self.labels) / (len(sizes) * sizes)
        inputs = (classifier.description, stored.sample_digest(classifier.network), texts, labels, *dev)
        self.fingerprint = repr_digest([*inputs[:2], *map(list, inputs[2:])])

    def batches(self, size: int, random: np.random.Generator) -> list[np.ndarray]:
        # Packing needs no sorting by length, so every batch is a fair sample.
        return np.array_split(random.permutation(len(self.texts)), -(-len(self.texts) // size))

    def loss(self, model: _Network, rows: np.ndarray) -> Tensor:
        logits = model([self.texts[row] for row in rows])
        labels = torch.from_numpy(self.labels[rows]).to(logits.device)
        losses = nn.functional.cross_entropy(
            logits, labels, logits.new_tensor(self.weights), reduction="none"
        )
        return losses.mean()

    def dev_score(self, model: _Network) -> float | None:
        if not self.dev_texts:
            return None
        predicted = _logits(model, self.dev_texts, self.dev_states).argmax(1)
        return float(macro_f1(class_counts(self.dev_labels, predicted, len(self.weights)).sum(0)))
