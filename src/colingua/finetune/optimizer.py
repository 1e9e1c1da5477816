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
        # A recorded step would keep a plain number for ever.
        first = next(model.parameters())
        self._cuda_rate = torch.zeros((), dtype=torch.float32, device=first.device) if first.is_cuda else None

    def set_learning_rate(self, rate: float) -> None:
        held = rate if self._cuda_rate is None else self._cuda_rate.fill_(rate)
        for group in self._adam.param_groups:
            group["lr"] = held

    @torch.no_grad()
    def step(self) -> None:
        nn.utils.clip_grad_norm_(self._working.values(), _MAX_GRADIENT_NORM)
        gradients = []
        for name in self._copies:
            weight, gradient = self._weights[name], self._working[name].grad
            if gradient is None or weight.grad is None:
                weight.grad = None if gradient is None else gradient.to(weight.dtype)
            else:  # new memory would cost a page fault for every 4 kB
                gradients.append((weight.grad, gradient))
        _copy(gradients)
        for group in self._adam.param_groups:  # AdamW refuses or warns unless this says what is going on
            group["capturable"] = self._cuda_rate is not None and torch.cuda.is_current_stream_capturing()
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
        _copy([(self._working[name], self._weights[name]) for name in self._copies])


def _copy(pairs: list[tuple[Tensor, Tensor]]) -> None:
    """Into the first of each pair. On a GPU it takes a few kernels, not one for each."""
    if pairs:
        torch._foreach_copy_([target for target, _ in pairs], [source for _, source in pairs])
