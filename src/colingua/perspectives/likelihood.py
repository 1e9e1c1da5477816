"""The LM baseline (Tian et al. 2021, 5.4): a claim's mean log probability, scaled to 0–1 over all claims."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from colingua.finetune.hardware import Hardware
from colingua.perspectives.community import LanguageModel
from colingua.perspectives.pretrained import MAX_PIECES, WordPredictor

_predictor = lru_cache(maxsize=1)(WordPredictor)  # communities often share one multilingual model


def likelihood_scores(claims: Sequence[str], settings: LanguageModel, hardware: Hardware) -> np.ndarray:
    means = mean_log_probabilities(claims, settings, hardware)
    return (means - means.min()) / (np.ptp(means) or 1)


def mean_log_probabilities(texts: Sequence[str], settings: LanguageModel, hardware: Hardware) -> np.ndarray:
    """A masked model gives the pseudo-likelihood of Salazar et al. (2020): each piece is hidden in turn."""
    predictor = _predictor(settings.model, settings.kind, hardware)
    tokenizer, masked = predictor.tokenizer, settings.kind == "masked"
    encoded = tokenizer(
        list(texts),
        add_special_tokens=masked,
        truncation=True,
        max_length=MAX_PIECES,
        return_special_tokens_mask=True,
    )
    owners, inputs, places, answers = [], [], [], []
    for owner, (pieces, special) in enumerate(
        zip(encoded["input_ids"], encoded["special_tokens_mask"], strict=True)
    ):
        if masked:
            questions = [
                ([*pieces[:at], tokenizer.mask_token_id, *pieces[at + 1 :]], [at], [piece])
                for at, piece in enumerate(pieces)
                if not special[at]
            ]
        else:
            start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
            questions = [([start, *pieces], list(range(len(pieces))), pieces)]
        for shown, asked, answer in questions:
            owners.append(owner)
            inputs.append(shown)
            places.append(asked)
            answers.append(answer)
    sums, counts = np.zeros(len(texts)), np.zeros(len(texts))
    for row, chances in predictor.predict(inputs, places):
        sums[owners[row]] += chances[range(len(chances)), answers[row]].sum().item()
        counts[owners[row]] += len(chances)
    return sums / np.maximum(counts, 1)
