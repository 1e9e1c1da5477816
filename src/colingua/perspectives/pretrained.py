"""Hugging Face models with their heads, for reading text rather than for training."""

from collections.abc import Iterator

import numpy as np
import torch
import transformers
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from colingua.finetune.hardware import Hardware, widened
from colingua.finetune.packing import by_length
from colingua.text.encoders import load_tokenizer
from colingua.text.loading import loading, whole_model

MAX_PIECES = 512
_PIECES_PER_BATCH = {"cpu": 2048, "mps": 8192, "cuda": 16384}
_AUTO_CLASSES = {"causal": "AutoModelForCausalLM", "masked": "AutoModelForMaskedLM"}


def padded_batches(
    texts: list[list[int]], device: torch.device, name: str = "reading"
) -> Iterator[tuple[np.ndarray, Tensor, Tensor]]:
    """The rows of each batch, its pieces and its attention mask."""
    lengths = np.array([len(text) for text in texts])
    for rows in by_length(lengths, _PIECES_PER_BATCH[device.type], name):
        pieces = pad_sequence([torch.tensor(texts[row]) for row in rows], batch_first=True)
        inside = torch.arange(pieces.shape[1]) < torch.from_numpy(lengths[rows])[:, None]
        yield rows, pieces.to(device), inside.long().to(device)


def mean_state(states: Tensor, inside: Tensor) -> Tensor:
    return (widened(states) * inside[..., None]).sum(1) / inside.sum(1, keepdim=True)


class WordPredictor:
    """A masked or causal language model whose output layer runs only where it is asked to."""

    def __init__(self, name: str, kind: str, hardware: Hardware) -> None:
        with loading(name, f"a {kind} language model"):
            self.tokenizer = load_tokenizer(name)
            model = whole_model(getattr(transformers, _AUTO_CLASSES[kind]), name, dtype=hardware.dtype)
            if (
                kind == "causal"
                and getattr(model.config, "is_decoder", True) is False
                and self.tokenizer.mask_token
            ):
                raise ValueError("it reads in both directions")
        self._model, self.device = model.to(hardware.device).eval(), hardware.device

    @torch.no_grad()
    def predict(self, texts: list[list[int]], places: list[list[int]]) -> Iterator[tuple[int, Tensor]]:
        """Each text's row, and the log probabilities of all pieces at each of its places. In any order."""
        for rows, pieces, inside in padded_batches(texts, self.device):
            counts = [len(places[row]) for row in rows]
            wanted = (
                np.repeat(np.arange(len(rows)), counts).tolist(),
                [at for row in rows for at in places[row]],
            )
            head = self._model.get_output_embeddings()
            with head.register_forward_pre_hook(lambda _, states, wanted=wanted: states[0][wanted]):
                logits = self._model(input_ids=pieces, attention_mask=inside).logits
            yield from zip(rows.tolist(), widened(logits).log_softmax(-1).split(counts), strict=True)
