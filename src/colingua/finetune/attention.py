"""Attention for transformers' models. On a CPU, torch's fused kernel trains at a third of this speed."""

from typing import Any

from torch import Tensor, nn
from transformers import AttentionInterface

from colingua.finetune.dropout import drop


def use_fast_attention(model: Any) -> None:
    AttentionInterface.register("colingua", _attend)
    model.set_attn_implementation("colingua")


def _attend(
    _: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor,
    scaling: float,
    dropout: float,
    **__: Any,
) -> tuple[Tensor, None]:
    if query.is_cpu and (dropout or query.requires_grad):
        mixed = drop((query @ key.mT).mul_(scaling).add_(mask).softmax(-1), dropout) @ value
    else:
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask, dropout, scale=scaling)
    return mixed.transpose(1, 2), None
