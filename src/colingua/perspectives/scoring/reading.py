"""Texts as the mean states of some layers of a multilingual sentence encoder."""

from collections.abc import Sequence

import numpy as np
import torch

from colingua.errors import InputError
from colingua.finetune.hardware import Hardware
from colingua.finetune.stored import sample_digest
from colingua.perspectives.pretrained import mean_state
from colingua.perspectives.scoring.backbone import Backbone


class Reader(Backbone):
    def __init__(self, encoder: str, layers: Sequence[int], hardware: Hardware) -> None:
        super().__init__(encoder, "AutoModel", "an encoder", hardware)
        if max(layers) > (depth := self.model.config.num_hidden_layers):
            raise InputError(f"{encoder} has the layers 0 to {depth}, not {max(layers)}.")
        self.layers, self.digest = list(layers), sample_digest(self.model.get_input_embeddings())

    def read(self, texts: Sequence[str]) -> np.ndarray:
        """Texts × layers × the encoder's width."""
        states = np.zeros((len(texts), len(self.layers), self.model.config.hidden_size), np.float32)
        for rows, pieces, inside in self.batches(self.encode(texts)):
            found = self.model(pieces, inside, output_hidden_states=True).hidden_states
            states[rows] = torch.stack([mean_state(found[at], inside) for at in self.layers], 1).cpu().numpy()
        return states
