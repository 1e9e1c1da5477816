"""`python benchmarks/translators.py`: sentences a second for translators shaped like those of `gpu`.

Their weights are random, so nothing is downloaded. Such a model never ends a sentence, and writes twice the
source's length: a real one takes about half as many steps.
"""

from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
import torch
import transformers
from timing import best_of

from colingua.finetune.hardware import Hardware
from colingua.finetune.settings import HardwareSettings
from colingua.perspectives.paraphrase.translation import Translator

HARDWARE = Hardware.choose(HardwareSettings())
SPECIAL = {"pad_token_id": 0, "eos_token_id": 3, "decoder_start_token_id": 2, "forced_eos_token_id": None}
SHAPES = {  # the kind, its vocabulary, its width, and each side's layers, heads and inner width
    "opus-mt": ("marian", 58_101, 512, 6, 8, 2048),
    "m2m100_1.2B": ("m2m_100", 128_112, 1024, 24, 16, 8192),
}


def _write(folder, kind, size, width, layers, heads, inner):
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "__en__", "__de__"]
    words = [*special, *(f"w{number}" for number in range(size - len(special)))]
    transformers.BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"layers": layers, "attention_heads": heads, "ffn_dim": inner}
    sides = {f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in sizes.items()}
    config = transformers.AutoConfig.for_model(kind, vocab_size=size, d_model=width, **sides, **SPECIAL)
    with HARDWARE.device:
        transformers.AutoModelForSeq2SeqLM.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)


if __name__ == "__main__":
    random = np.random.default_rng(0)
    lengths = random.integers(20, 40, 32 if HARDWARE.device.type == "cpu" else 2048)
    texts = [" ".join(f"w{number}" for number in random.integers(9000, size=size)) for size in lengths]
    for name, shape in SHAPES.items():
        with TemporaryDirectory() as scratch:
            _write(scratch, *shape)
            translate = Translator(scratch, "eng", "deu", HARDWARE, beams=4)
            translate(texts[:2])
            print(f"{name}, {HARDWARE}: {len(texts) / best_of(partial(translate, texts), 1):.0f} a second")
