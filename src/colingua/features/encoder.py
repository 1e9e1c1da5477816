"""Word vectors from a multilingual Hugging Face encoder."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from colingua.errors import InputError, needs_extra

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
_BATCH = 256
_MAX_PIECES = 32


class WordEncoder:
    """Encodes each word alone, as the mean of its pieces' vectors weighted by their letters.

    Layer 0 is the table of input embeddings, which costs only a look-up. No layer above `layer` is run.
    """

    def __init__(self, model: str | Path = DEFAULT_ENCODER, layer: int = 0) -> None:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        with needs_extra("neural"):
            import torch  # noqa: F401  transformers imports without it, and fails later
            from transformers import AutoConfig, AutoModel, AutoTokenizer
            from transformers.utils import logging

        verbosity = logging.get_verbosity()
        logging.set_verbosity_error()  # it would list the weights of every layer left out
        try:
            config = AutoConfig.from_pretrained(model)
            depth = config.num_hidden_layers
            if 0 <= layer <= depth:
                config.num_hidden_layers = max(layer, 1)
                self._tokenizer = AutoTokenizer.from_pretrained(model)
                self._model = AutoModel.from_pretrained(model, config=config).float().eval()
        except (OSError, ValueError) as error:
            raise InputError(f"{model}: can't load this encoder ({str(error).splitlines()[0]})") from error
        finally:
            logging.set_verbosity(verbosity)
        if not 0 <= layer <= depth:
            raise InputError(f"{model}: has layers 0 to {depth}, not {layer}.")
        self.layer = layer
        self.space = f"{model}, layer {layer}"

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """One float32 row per word. It is all zeros if the encoder knows none of the word's pieces."""
        import torch

        table = self._model.get_input_embeddings()
        vectors = np.zeros(
            (len(words), self._model.config.hidden_size if self.layer else table.embedding_dim), "f4"
        )
        if not words:
            return vectors
        encoded = self._tokenizer(list(words), truncation=True, max_length=_MAX_PIECES)["input_ids"]
        rows_by_length = defaultdict(list)  # equal lengths need no padding
        for row, pieces in enumerate(encoded):
            rows_by_length[len(pieces)].append(row)
        letters = self._letters({piece for pieces in encoded for piece in pieces})
        for same_length in rows_by_length.values():
            for start in range(0, len(same_length), _BATCH):
                rows = same_length[start : start + _BATCH]
                ids = torch.tensor([encoded[row] for row in rows])
                with torch.inference_mode():
                    states = self._model(input_ids=ids).last_hidden_state if self.layer else table(ids)
                weights = np.array([[letters[piece] for piece in encoded[row]] for row in rows], "f4")
                weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
                vectors[rows] = np.einsum("wp,wpd->wd", weights, states.numpy())
        return vectors

    def _letters(self, pieces: set[int]) -> dict[int, int]:
        """Special and unknown pieces, and a bare word-start mark, count for nothing."""
        special = set(self._tokenizer.all_special_ids)
        texts = zip(pieces, self._tokenizer.convert_ids_to_tokens(list(pieces)), strict=True)
        return {piece: 0 if piece in special else len(text.lstrip("▁#Ġ")) for piece, text in texts}
