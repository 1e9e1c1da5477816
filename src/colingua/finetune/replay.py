"""A training step as a CUDA graph. A GPU runs its hundreds of kernels faster than Python launches them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

Step = Callable[[list[Tensor]], Tensor]


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[Tensor]
    output: Tensor


class Replay:
    """`step` is recorded once for each set of shapes, so it must not branch on values or read any back."""

    def __init__(self, device: torch.device) -> None:
        self._device, self._stream = device, _side_stream(device)
        self._memory = torch.cuda.graph_pool_handle()  # for all recordings, since they run in turn
        self._recordings: dict[tuple[torch.Size, ...], _Recording] = {}
        self._is_warm = False

    def __call__(self, step: Step, inputs: list[Tensor]) -> Tensor:
        """The result holds until the next call."""
        with torch.cuda.device(self._device):
            if not self._is_warm:
                return self._warm_up(step, inputs)
            shapes = tuple(one.shape for one in inputs)
            if shapes not in self._recordings:
                self._recordings[shapes] = self._record(step, inputs)
            recording = self._recordings[shapes]
            for place, value in zip(recording.inputs, inputs, strict=True):
                place.copy_(value, non_blocking=True)
            recording.graph.replay()
            return recording.output

    def _warm_up(self, step: Step, inputs: list[Tensor]) -> Tensor:
        """The first step makes the optimiser's state and the libraries' workspaces, which must be kept."""
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            output = step([one.to(self._device) for one in inputs])
        torch.cuda.synchronize()
        self._is_warm = True
        return output

    def _record(self, step: Step, inputs: list[Tensor]) -> _Recording:
        graph, places = torch.cuda.CUDAGraph(), [one.to(self._device) for one in inputs]
        with torch.cuda.graph(graph, self._memory, self._stream, capture_error_mode="thread_local"):
            return _Recording(graph, places, step(places))


@cache
def _side_stream(device: torch.device) -> torch.cuda.Stream:
    """One for all runs, because cuBLAS keeps a workspace for every stream that it has seen."""
    return torch.cuda.Stream(device)
