"""Attention for transformers' models. On a CPU, torch's fused kernel trains at a third of this speed."""

from typing import Any

from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from colingua.finetune.dropout import drop

# Not cuDNN's, which makes a new plan for each shape. Packed rows seldom have the same shape twice.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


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
    if not query.is_cuda and (dropout or query.requires_grad):  # the fused kernel of MPS has no dropout
        mixed = drop((query @ key.mT).mul_(scaling).add_(mask).softmax(-1), dropout) @ value
    else:
        with sdpa_kernel(_KERNELS):
            mixed = scaled_dot_product_attention(query, key, value, mask, dropout, scale=scaling)
    return mixed.transpose(1, 2), None
