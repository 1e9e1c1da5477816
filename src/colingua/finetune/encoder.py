"""Any Hugging Face encoder, made ready to fine-tune on packed rows."""

from collections.abc import Hashable
from typing import Any

import torch
from torch import Tensor, nn

from colingua.errors import InputError
from colingua.finetune.attention import use_fast_attention
from colingua.finetune.dropout import use_cheap_dropout
from colingua.finetune.encoder_settings import EncoderSettings
from colingua.finetune.packing import Packed

# These are embeddings and a stack of layers, with no other state. Any other encoder gets one text to a row.
_COUNTS_FROM_ZERO = {"bert", "distilbert"}
_COUNTS_PAST_PADDING = {"camembert", "roberta", "xlm-roberta"}
_MAX_SHARED_BYTES = 2 * 10**9

# What the frozen layers make of a batch is the same for every model tuned from one encoder.
FrozenStates = dict[Hashable, Tensor]


class Encoder(nn.Module):
    def __init__(self, base: Any, settings: EncoderSettings) -> None:
        super().__init__()
        config = base.config
        self.shares_rows = config.model_type in _COUNTS_FROM_ZERO | _COUNTS_PAST_PADDING
        self.first_position = config.pad_token_id + 1 if config.model_type in _COUNTS_PAST_PADDING else 0
        self.width: int = config.hidden_size
        longest = getattr(config, "max_position_embeddings", settings.max_length) - self.first_position
        if settings.max_length > longest > 0:
            raise InputError(f"model.max_length: {settings.encoder} takes at most {longest} word pieces.")
        stacks = (part for part in base.modules() if isinstance(part, nn.ModuleList))
        # There is no such stack where the layers share their weights.
        self.layers = next((list(stack) for stack in stacks if len(stack) == config.num_hidden_layers), [])
        frozen = _choose_trainable(base, self.layers, settings)
        self.unchanging = 0 if settings.train_embeddings else frozen
        use_cheap_dropout(base)
        if self.shares_rows:
            use_fast_attention(base)
        elif not torch.cuda.is_available():
            base.set_attn_implementation("eager")  # for the reasons that `attention` gives
        self.base = base

    def forward(self, packed: Packed, shared: FrozenStates | None = None) -> Tensor:
        """A vector for each place in the flattened rows."""
        pieces, positions, owners = (torch.from_numpy(grid).to(self.base.device) for grid in packed[:3])
        if not self.shares_rows:
            return self.base(input_ids=pieces, attention_mask=(owners >= 0).long()).last_hidden_state.flatten(
                0, 1
            )
        apart = owners[:, None, :, None] != owners[:, None, None, :]
        mask = apart.to(self.base.dtype) * torch.finfo(self.base.dtype).min
        key = (packed.pieces.tobytes(), packed.lengths.tobytes())
        if shared is None or (states := shared.get(key)) is None:
            states = self.base.embeddings(input_ids=pieces, position_ids=positions + self.first_position)
            for layer in self.layers[: self.unchanging]:
                states = layer(states, mask)
            if self.unchanging and shared is not None and _size(shared) < _MAX_SHARED_BYTES:
                shared[key] = states.cpu()
        for layer in self.layers[self.unchanging :]:
            states = layer(states.to(mask.device), mask)
        return states.to(mask.device).flatten(0, 1)


def _size(shared: FrozenStates) -> int:
    return sum(states.nbytes for states in shared.values())


def _choose_trainable(base: Any, layers: list[nn.Module], settings: EncoderSettings) -> int:
    """Returns the number of frozen layers."""
    frozen = round(len(layers) / 3) if settings.frozen_layers is None else settings.frozen_layers
    if frozen > len(layers):
        raise InputError(f"model.frozen_layers: {settings.encoder} has {len(layers)} that can be frozen.")
    embeddings = getattr(base, "embeddings", None) or base.get_input_embeddings()
    for part in [embeddings, *layers[:frozen]]:
        part.requires_grad_(False)
    if settings.lora_rank:
        _add_lora(base, settings.lora_rank)
    embeddings.requires_grad_(settings.train_embeddings)
    return frozen


def _add_lora(base: Any, rank: int) -> None:
    from peft import LoraConfig, inject_adapter_in_model  # takes seconds

    names = [
        name
        for name, part in base.named_modules()
        if isinstance(part, nn.Linear) and part.weight.requires_grad
    ]
    if not names:
        raise InputError("model.lora_rank: every layer is frozen, so LoRA has nothing to adapt.")
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=names), base)
