"""AdamW on a model's own weights, with the gradients of its working copy."""

import torch
from torch import Tensor, nn

from colingua.finetune.checkpoints import Groups

_MAX_GRADIENT_NORM = 1.0


def trainable(model: nn.Module) -> dict[str, Tensor]:
    return {name: weight for name, weight in model.named_parameters() if weight.requires_grad}


class Optimizer:
    def __init__(self, model: nn.Module, working: nn.Module, weight_decay: float) -> None:
        self._weights, self._working = trainable(model), trainable(working)
        self._copies = [] if working is model else list(self._weights)
        groups = [
            {"params": [w for w in self._weights.values() if w.ndim > 1], "weight_decay": weight_decay},
            {"params": [w for w in self._weights.values() if w.ndim <= 1], "weight_decay": 0.0},
        ]
        self._adam = torch.optim.AdamW(groups, fused=True)

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        nn.utils.clip_grad_norm_(self._working.values(), _MAX_GRADIENT_NORM)
        for name in self._copies:
            weight, gradient = self._weights[name], self._working[name].grad
            if gradient is None or weight.grad is None:
                weight.grad = None if gradient is None else gradient.to(weight.dtype)
            else:
                weight.grad.copy_(gradient)  # new memory would cost a page fault for every 4 kB
        for group in self._adam.param_groups:
            group["lr"] = learning_rate
        self._adam.step()
        self._refresh()
        for weight in self._working.values():
            weight.grad = None

    def weights(self) -> dict[str, Tensor]:
        return {name: weight.detach().to("cpu", copy=True) for name, weight in self._weights.items()}

    @torch.no_grad()
    def set_weights(self, values: dict[str, Tensor]) -> None:
        for name, weight in self._weights.items():
            weight.copy_(values[name])
            weight.grad = None
        self._refresh()

    def state(self) -> Groups:
        moments = {
            f"{number}/{kind}": value
            for number, held in self._adam.state_dict()["state"].items()
            for kind, value in held.items()
        }
        return {"weights": self._weights, "moments": moments}

    def restore(self, groups: Groups) -> None:
        self.set_weights(groups["weights"])
        moments: dict[int, dict[str, Tensor]] = {}
        for key, value in groups["moments"].items():
            number, _, kind = key.partition("/")
            moments.setdefault(int(number), {})[kind] = value
        self._adam.load_state_dict(self._adam.state_dict() | {"state": moments})

    def _refresh(self) -> None:
        for name in self._copies:
            self._working[name].copy_(self._weights[name])
