"""What an instruction-tuned model makes of a claim. It is blind to the group, and reads only English."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch

from colingua.finetune.hardware import Hardware, widened
from colingua.perspectives.pretrained import mean_state
from colingua.perspectives.scoring.backbone import Backbone

_SHORT_QUESTION = "{} Do most people agree?"  # every piece of it costs time
_QUESTION = 'Statement: "{}" Do most people agree with this statement? Answer yes or no.'


class Instructed(Backbone):
    def __init__(self, name: str, hardware: Hardware) -> None:
        super().__init__(name, "AutoModelForSeq2SeqLM", "a sequence-to-sequence model", hardware)

    def read(self, claims: Sequence[str]) -> np.ndarray:
        """The encoder's mean state, and the state from which the decoder would answer."""
        states = np.zeros((len(claims), 2 * self.model.config.hidden_size), np.float32)
        for rows, inside, found in self._first_steps(_SHORT_QUESTION, claims):
            parts = [
                mean_state(found.encoder_last_hidden_state, inside),
                widened(found.decoder_hidden_states[-1][:, 0]),
            ]
            states[rows] = torch.cat(parts, 1).cpu().numpy()
        return states

    def chance_of_yes(self, claims: Sequence[str]) -> np.ndarray:
        """Of yes and no, as the answer's first word."""
        words = [
            self.tokenizer.encode(word, add_special_tokens=False).ids[0]
            for word in ("yes", "Yes", "no", "No")
        ]
        chances = np.zeros(len(claims))
        for rows, _, found in self._first_steps(_QUESTION, claims):
            chances[rows] = found.logits[:, 0, words].cpu().double().softmax(1)[:, :2].sum(1).numpy()
        return chances

    def _first_steps(self, question: str, claims: Sequence[str]) -> Iterator[tuple[np.ndarray, Any, Any]]:
        for rows, pieces, inside in self.batches(self.encode([question.format(claim) for claim in claims])):
            start = torch.full_like(pieces[:, :1], self.model.config.decoder_start_token_id)
            encoded = self.model.get_encoder()(pieces, inside)  # apart, or all its layers' states are kept
            options = {"decoder_input_ids": start, "use_cache": False, "output_hidden_states": True}
            yield rows, inside, self.model(attention_mask=inside, encoder_outputs=encoded, **options)
