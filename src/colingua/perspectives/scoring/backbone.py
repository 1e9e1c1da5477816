"""A Hugging Face model that is only run, and that must be quick to start."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Encoding, Tokenizer
from torch import Tensor
from transformers.activations import NewGELUActivation

from colingua.errors import InputError
from colingua.finetune.hardware import Hardware
from colingua.perspectives.pretrained import MAX_PIECES, padded_batches
from colingua.text.loading import cache_first, loading, whole_model

_FEW = 40  # texts that take less time to read than the weights take to convert


class Backbone:
    def __init__(self, name: str, auto_class: str, purpose: str, hardware: Hardware) -> None:
        with loading(name, purpose):
            vocabulary = cache_first(transformers.utils.cached_file, name, "tokenizer.json")
            model = whole_model(getattr(transformers, auto_class), name, dtype=torch.float32)
        self.tokenizer = Tokenizer.from_file(str(vocabulary))  # AutoTokenizer takes seconds to build the same
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        for part in model.modules():
            if isinstance(getattr(part, "act", None), NewGELUActivation):
                part.act = torch.nn.GELU("tanh")  # the same function in one step
        self.model: Any = model.to(hardware.device).eval().requires_grad_(False)
        self.name, self._hardware = name, hardware

    def encode(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> list[Encoding]:
        encodings = self.tokenizer.encode_batch_fast(list(texts))
        for text, encoding in zip(texts, encodings, strict=True):
            if len(encoding) > MAX_PIECES:
                raise InputError(f"{str(text)[:60]}…: {self.name} reads at most {MAX_PIECES} word pieces.")
        return encodings

    def batches(self, encodings: list[Encoding]) -> Iterator[tuple[np.ndarray, Tensor, Tensor]]:
        """The rows of each batch, its pieces and its attention mask."""
        hardware = self._hardware
        if len(encodings) > _FEW or hardware.dtype == hardware.full_dtype:
            self.model.to(hardware.dtype)
        return padded_batches([one.ids for one in encodings], hardware.device, self.name.split("/")[-1])
