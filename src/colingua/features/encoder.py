"""Word vectors from a multilingual Hugging Face encoder."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from colingua.text.encoders import load_encoder

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
_BATCH = 256
_MAX_PIECES = 32


class WordEncoder:
    """Encodes each word alone, as the mean of its pieces' vectors weighted by their letters.

    Layer 0 is the table of input embeddings, which costs only a look-up. No layer above `layer` is run.
    """

    def __init__(self, model: str | Path = DEFAULT_ENCODER, layer: int = 0) -> None:
        self._tokenizer, self._model = load_encoder(model, layer)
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
                weights = np.array([[letters[piece] for piece in encoded[row]] for row in rows], "f8")
                weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1)
                vectors[rows] = np.einsum("wp,wpd->wd", weights, states.numpy())
        return vectors

    def _letters(self, pieces: set[int]) -> dict[int, int]:
        """Special and unknown pieces, and a bare word-start mark, count for nothing."""
        special = set(self._tokenizer.all_special_ids)
        texts = zip(pieces, self._tokenizer.convert_ids_to_tokens(list(pieces)), strict=True)
        return {piece: 0 if piece in special else len(text.lstrip("▁#Ġ")) for piece, text in texts}
