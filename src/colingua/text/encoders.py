"""Hugging Face encoders, loaded without the layers that nothing will read."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from colingua.text.loading import cache_first, loading, whole_model


def load_encoder(name: str | Path, layer: int) -> tuple[Any, Any]:
    """The tokenizer, and the model in float32 up to `layer`. 0 is the embeddings, and -1 the last layer."""
    with loading(name, "this encoder"):
        import torch
        from transformers import AutoConfig, AutoModel

        config = cache_first(AutoConfig.from_pretrained, name, trust_remote_code=False)
        depth = config.num_hidden_layers
        if config.is_encoder_decoder:
            raise ValueError("it also has a decoder")
        if not -depth <= layer <= depth:
            raise ValueError(f"it has layers 0 to {depth}, not {layer}")
        config.num_hidden_layers = max(layer % (depth + 1), 1)
        tokenizer = load_tokenizer(name)
        model = whole_model(AutoModel, name, config=config, dtype=torch.float32)
    return tokenizer, model.eval()


def load_tokenizer(name: str | Path) -> Any:
    """For use within `loading`. It is slower to load than its model, so the last from the hub is kept."""
    return _tokenizer(name) if Path(name).is_dir() else _last_tokenizer(name)


def _tokenizer(name: str | Path) -> Any:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers makes up an empty one
        raise ValueError("it has no tokenizer files")
    return tokenizer


_last_tokenizer = lru_cache(maxsize=1)(_tokenizer)
