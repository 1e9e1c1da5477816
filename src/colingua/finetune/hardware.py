"""The device and the precision to compute in."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor, nn

from colingua.errors import InputError
from colingua.finetune.settings import HardwareSettings

_OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "not enough memory")  # CUDA and MPS, CPU, Windows


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    dtype: torch.dtype

    @classmethod
    def choose(cls, settings: HardwareSettings) -> Self:
        present = {"cuda": torch.cuda.device_count(), "mps": torch.mps.device_count(), "cpu": 1}
        best = next(name for name, count in present.items() if count)
        device = torch.device(best if settings.device == "auto" else settings.device)
        if (device.index or 0) >= present[device.type]:
            raise InputError(f"device: this machine has no {device}.")
        if settings.precision == "auto":
            return cls(device, torch.bfloat16 if _has_bfloat16(device) else torch.float32)
        if device.type == "mps" and settings.precision == "float64":
            raise InputError("precision: MPS has no float64. Set device to cpu.")
        return cls(device, getattr(torch, settings.precision))

    def __str__(self) -> str:
        return f"{self.device.type} {str(self.dtype).removeprefix('torch.')}"

    @property
    def full_dtype(self) -> torch.dtype:
        """Weights are kept and updated in this, since a small step is lost in bfloat16."""
        return torch.promote_types(self.dtype, torch.float32)

    def working_copy[Model: nn.Module](self, model: Model) -> Model:
        """The model in the precision to compute in. It is faster than casting in every operation."""
        if self.dtype == self.full_dtype:
            return model
        cast = {
            id(weight): nn.Parameter(weight.detach().to(self.dtype), weight.requires_grad)
            for weight in model.parameters()
        }
        return copy.deepcopy(model, cast)

    @contextmanager
    def seeded(self, seed: int) -> Iterator[None]:
        """New weights are drawn from `seed` in full precision. The caller's random state is put back."""
        usual = torch.get_default_dtype()
        devices = [] if self.device.type == "cpu" else [self.device.index or 0]
        with torch.random.fork_rng(devices, device_type=self.device.type if devices else "cuda"):
            torch.manual_seed(seed)
            torch.set_default_dtype(self.full_dtype)
            try:
                yield
            finally:
                torch.set_default_dtype(usual)


def _has_bfloat16(device: torch.device) -> bool:
    """In silicon: where it is emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device)[0] >= 8
    abilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


def widened(values: Tensor) -> Tensor:
    """In float32 at least."""
    return values.to(torch.promote_types(values.dtype, torch.float32))


@contextmanager
def on_out_of_memory(advice: str) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if isinstance(error, MemoryError) or any(sign in str(error) for sign in _OUT_OF_MEMORY):
            raise InputError(f"out of memory. {advice}") from error
        raise
