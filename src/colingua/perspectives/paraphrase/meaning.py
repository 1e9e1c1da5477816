"""The filter: a pair is dropped where a paraphrase loses its sentence's meaning, or undoes the flip."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
import pandas as pd
import torch

from colingua.finetune.hardware import Hardware
from colingua.perspectives.examples import KEPT, SWAPPED
from colingua.perspectives.paraphrase.negation import negation_spans
from colingua.perspectives.pretrained import mean_state, padded_batches
from colingua.perspectives.spelling import uses
from colingua.text.encoders import load_encoder


@torch.no_grad()
def sentence_vectors(texts: Sequence[str], encoder: str, hardware: Hardware) -> np.ndarray:
    """The mean of the last layer, at length 1."""
    tokenizer, model = load_encoder(encoder, -1)
    model.to(hardware.device, hardware.dtype)
    places, distinct = pd.factorize(pd.Series(texts))
    pieces = tokenizer(list(distinct), truncation=True, max_length=256)["input_ids"]
    vectors = np.zeros((len(distinct), model.config.hidden_size), np.float32)
    for rows, batch, inside in padded_batches(pieces, hardware.device):
        states = model(input_ids=batch, attention_mask=inside).last_hidden_state
        vectors[rows] = torch.nn.functional.normalize(mean_state(states, inside)).cpu().numpy()
    return vectors[places]


def verdicts(
    pairs: pd.DataFrame, vectors: dict[str, np.ndarray], language: str, min_similarity: float
) -> np.ndarray:
    """`pairs` and `vectors` have `positive` and `negative`, and the same two with `new_` before them."""
    lost, undone = np.zeros(len(pairs), bool), (pairs["new_positive"] == pairs["new_negative"]).to_numpy()
    for side, twin in permutations(SWAPPED):
        old, new = pairs[side], pairs[f"new_{side}"]
        own, other = ((vectors[f"new_{side}"] * vectors[name]).sum(1) for name in (side, twin))
        negations = [np.array([len(negation_spans(text, language)) for text in one]) for one in (old, new)]
        lost = lost | (own < min_similarity) | (negations[0] != negations[1]) | (new == "").to_numpy()
        own_word, twins_word = pairs[SWAPPED[side]], pairs[SWAPPED[twin]]
        # The encoder sees little difference between twins, so it decides only where the word is gone.
        undone = undone | (_uses(new, twins_word) > _uses(old, twins_word))
        undone = undone | ((other > own) & (_uses(new, own_word) < _uses(old, own_word)))
    # Two sentences may come back as one, and could then stand in two splits or two classes.
    sides = [pairs[name].set_axis(pairs["key"] + name.removeprefix("new_")) for name in vectors]
    texts = pd.concat(sides).rename_axis("owner").rename("text").reset_index().drop_duplicates()
    shared = set(texts.loc[texts["text"].duplicated(), "text"])
    repeated = pairs[["new_positive", "new_negative"]].isin(shared).any(axis=1).to_numpy()
    return np.select([lost, undone, repeated], ["lost_meaning", "undid_flip", "repeated"], KEPT)


def _uses(texts: pd.Series, words: pd.Series) -> np.ndarray:
    return np.array(list(map(uses, texts, words, strict=True)), int)
