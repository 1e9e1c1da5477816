"""The two ways to run a translator. Each takes piece numbers, and gives those that follow `opening`.

CTranslate2 is several times as fast on a CPU. On a GPU it needs CUDA 12's cuBLAS, and torch brings 13's.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
import transformers

from colingua.finetune.hardware import Hardware, on_out_of_memory
from colingua.finetune.packing import by_length
from colingua.perspectives.pretrained import MAX_PIECES
from colingua.text.loading import whole_model

Pieces = list[list[int]]
_PIECES_PER_BATCH = 2048  # on a CPU
_BYTES_PER_PIECE = 2**20  # of a GPU, for each beam: about thrice what a model of 1.2 billion weights takes
_LONGEST = 2.0  # times the source, after which a translation has gone astray


def _limit(sources: Pieces) -> int:
    return min(MAX_PIECES, int(_LONGEST * max(map(len, sources))) + 8)


class CTranslateDecoder:
    def __init__(self, name: str, tokenizer: Any, hardware: Hardware) -> None:
        import ctranslate2

        # Integers are twice as fast as bfloat16. Full precision is kept where it was asked for.
        precision = "float32" if hardware.dtype == torch.float64 else "int8"
        with TemporaryDirectory() as scratch:
            converter = ctranslate2.converters.TransformersConverter(name)
            folder = converter.convert(str(Path(scratch, "model")), quantization=precision)
            self._engine = ctranslate2.Translator(
                folder, compute_type=precision, inter_threads=torch.get_num_threads(), intra_threads=1
            )
        self._tokenizer = tokenizer

    def __call__(self, sources: Pieces, opening: list[str], beams: int) -> Pieces:
        results = self._engine.translate_batch(
            list(map(self._tokenizer.convert_ids_to_tokens, sources)),
            target_prefix=[opening] * len(sources) if opening else None,
            beam_size=beams,
            max_batch_size=_PIECES_PER_BATCH,
            batch_type="tokens",
            max_decoding_length=_limit(sources),
        )
        return [self._tokenizer.convert_tokens_to_ids(one.hypotheses[0][len(opening) :]) for one in results]


class TorchDecoder:
    def __init__(self, name: str, tokenizer: Any, hardware: Hardware) -> None:
        model = whole_model(transformers.AutoModelForSeq2SeqLM, name, dtype=hardware.dtype)
        # The model's own preferences go, as they do in CTranslate2.
        kept = ("decoder_start_token_id", "eos_token_id", "pad_token_id")
        model.generation_config = transformers.GenerationConfig(
            **{key: getattr(model.generation_config, key) for key in kept},
            suppress_tokens=[tokenizer.pad_token_id] if model.config.model_type == "marian" else None,
        )
        with on_out_of_memory("Choose a smaller translator."):
            self._model, self._tokenizer = model.to(hardware.device), tokenizer
        self._budget = _PIECES_PER_BATCH
        if hardware.device.type == "cuda":
            self._budget = torch.cuda.get_device_properties(hardware.device).total_memory // _BYTES_PER_PIECE

    def __call__(self, sources: Pieces, opening: list[str], beams: int) -> Pieces:
        tag = self._tokenizer.convert_tokens_to_ids(opening[0]) if opening else None
        found: dict[int, list[int]] = {}
        for rows in by_length(np.array(list(map(len, sources))), self._budget // beams):
            part = [sources[row] for row in rows]
            batch = self._tokenizer.pad({"input_ids": part}, return_tensors="pt").to(self._model.device)
            with on_out_of_memory("Lower beams, or choose a smaller translator."):
                pieces = self._model.generate(
                    **batch, num_beams=beams, max_new_tokens=_limit(part), forced_bos_token_id=tag
                )
            found.update(zip(rows.tolist(), pieces[:, 1 + len(opening) :].tolist(), strict=True))
        return [found[row] for row in range(len(sources))]
