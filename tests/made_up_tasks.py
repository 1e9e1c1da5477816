"""Tiny random encoders, and sentiment and treebank data that they can learn in a second."""

import numpy as np
import pandas as pd
import torch
import transformers

WORDS = ["good", "fine", "bad", "poor", *(f"w{number}" for number in range(40))]


def write_encoder(folder, kind="bert", **changes):
    vocabulary = ["[CLS]", "[PAD]", "[UNK]", "[SEP]", "[MASK]", *WORDS]
    transformers.BertTokenizer({word: number for number, word in enumerate(vocabulary)}).save_pretrained(
        folder
    )
    sizes = {"hidden_size": 32, "num_hidden_layers": 4, "num_attention_heads": 2, "intermediate_size": 64}
    special = {"pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 3, "initializer_range": 0.1}
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(vocabulary), **sizes | special | changes)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def reviews(count, seed=0, words=("bad", "good")):
    """Random words, among which one decides the class."""
    random, rows = np.random.default_rng(seed), []
    for number in range(count):
        filler = list(random.choice(WORDS[4:], random.integers(4, 15)))
        text = " ".join(random.permutation([*filler, words[number % 2]]))
        rows.append((text, ["negative", "positive"][number % 2]))
    return pd.DataFrame(rows, columns=["text", "label"])


def treebank(count, seed=0, verb_last=False):
    """Subject, verb and object, each noun with up to three adjectives before it."""
    random, blocks = np.random.default_rng(seed), []
    for _ in range(count):
        subject, thing = (
            [*[("ADJ", role, "amod")] * random.integers(4), ("NOUN", "root", role)]
            for role in ("nsubj", "obj")
        )
        verb = [("VERB", None, "root")]
        words = subject + (thing + verb if verb_last else verb + thing)
        place = {relation: number for number, (_, _, relation) in enumerate(words, 1)} | {None: 0}
        blocks += [
            f"{number}\tw{random.integers(10**6)}\t_\t{tag}\t_\t_\t{place[head]}\t{relation}\t_\t_\n"
            for number, (tag, head, relation) in enumerate(words, 1)
        ]
        blocks.append("\n")
    return "".join(blocks)
