"""Hugging Face encoders, loaded without the layers that nothing will read."""

import os
from pathlib import Path
from typing import Any

from colingua.errors import InputError, needs_extra


def load_encoder(name: str | Path, layer: int) -> tuple[Any, Any]:
    """The tokenizer, and the model in float32 up to `layer`. 0 is the embeddings, and -1 the last layer."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    with needs_extra("neural"):
        import torch  # transformers imports without it, and fails later
        from safetensors import SafetensorError
        from transformers import AutoConfig, AutoModel, AutoTokenizer
        from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list the weights of every layer left out
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        depth = config.num_hidden_layers
        if config.is_encoder_decoder:
            raise ValueError("it also has a decoder")
        if not -depth <= layer <= depth:
            raise ValueError(f"it has layers 0 to {depth}, not {layer}")
        config.num_hidden_layers = max(layer % (depth + 1), 1)
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers makes up an empty one
            raise ValueError("it has no tokenizer files")
        model, report = AutoModel.from_pretrained(
            name, config=config, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
        )
        if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
            raise ValueError(f"its files lack {len(missing)} weights, such as {min(missing)}")
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(f"{name}: can't load this encoder ({str(error).splitlines()[0]})") from error
    finally:
        logging.set_verbosity(verbosity)
    return tokenizer, model.eval()
