"""Dropout that costs one multiplication. Torch draws CPU masks one number at a time, on one core."""

from functools import cache

import torch
from torch import Tensor, nn


def drop(values: Tensor, share: float) -> Tensor:
    """On a CPU, each mask is a window at a random place in one long mask."""
    if not (share and values.is_cpu):
        return nn.functional.dropout(values, share)
    size = values.numel()
    long_mask = _long_mask(share, values.dtype, max(2**20, 2 << size.bit_length()))
    start = int(torch.randint(len(long_mask) - size, ()))
    return values * long_mask[start : start + size].view(values.shape)


class Dropout(nn.Dropout):
    def forward(self, input: Tensor) -> Tensor:
        return drop(input, self.p) if self.training else input


def use_cheap_dropout(model: nn.Module) -> None:
    for name, part in list(model.named_modules()):
        if type(part) is nn.Dropout:
            model.set_submodule(name, Dropout(part.p))


@cache
def _long_mask(share: float, dtype: torch.dtype, size: int) -> Tensor:
    scale = torch.tensor(1 / (1 - share), dtype=dtype)  # as rounded, so that the mean stays 1
    draws = torch.rand(size, generator=torch.Generator().manual_seed(0), dtype=torch.float32)
    return (draws < 1 / scale.item()) * scale
