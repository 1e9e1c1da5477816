"""Deep biaffine arc and label scores (Dozat and Manning 2017) on self-attention (Ahmad et al. 2019)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from colingua.finetune.dropout import Dropout
from colingua.finetune.hardware import widened
from colingua.finetune.parser_settings import ParserSettings

PADDING, ROOT = 0, 1  # the first two tag numbers
_LABEL_WIDTH = 32


class Scores(NamedTuple):
    arcs: Tensor  # sentence × dependent × head; place 0 is the root
    as_dependent: Tensor
    as_head: Tensor


class _Layer(nn.Module):
    """Attention that knows how far apart two words are, and not where they stand (Shaw et al. 2018)."""

    def __init__(self, settings: ParserSettings, distances: int) -> None:
        super().__init__()
        width, self.heads = settings.width, settings.heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.distance_keys = nn.Parameter(torch.randn(distances, width // self.heads))
        self.distance_values = nn.Parameter(torch.randn(distances, width // self.heads))
        self.merge = nn.Sequential(nn.Linear(width, width), Dropout(settings.dropout))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.GELU(),
            nn.Linear(2 * width, width),
            Dropout(settings.dropout),
        )

    def forward(self, states: Tensor, distance: Tensor, barred: Tensor) -> Tensor:
        query, key, value = self.project(states).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        query = query * query.shape[-1] ** -0.5
        distance = distance.expand(*query.shape[:2], -1, -1)
        by_distance = query @ self.distance_keys.T
        weights = (query @ key.mT + by_distance.gather(-1, distance) + barred[:, None]).softmax(-1)
        at_distance = torch.zeros_like(by_distance).scatter_add(-1, distance, weights)
        mixed = weights @ value + at_distance @ self.distance_values
        states = states + self.merge(mixed.transpose(1, 2).flatten(2))
        return states + self.feed_forward(states)


class Biaffine(nn.Module):
    def __init__(self, settings: ParserSettings, tags: int, relations: int) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        distances = 1 + settings.reach * (1 + settings.directed)
        self.embed = nn.Embedding(tags, width)
        self.layers = nn.ModuleList(_Layer(settings, distances) for _ in range(settings.layers))
        self.widths = [width, width, _LABEL_WIDTH, _LABEL_WIDTH]
        self.roles = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, sum(self.widths)), nn.ELU(), Dropout(settings.dropout)
        )
        self.arc = nn.Linear(width, width)
        self.arc_length = nn.Linear(width, distances)
        self.label = nn.Linear((_LABEL_WIDTH + 1) ** 2, relations, bias=False)

    def forward(self, tags: Tensor) -> Scores:
        places, reach = torch.arange(tags.shape[1], device=tags.device), self.settings.reach
        offset = (places - places[:, None]).clamp(-reach, reach)
        distance = offset + reach if self.settings.directed else offset.abs()
        states = self.embed(tags)
        barred = states.new_zeros(tags.shape).masked_fill(tags == PADDING, -torch.inf)[:, None]
        for layer in self.layers:
            states = layer(states, distance, barred)
        dependent, head, *for_labels = self.roles(states).split(self.widths, -1)
        arcs = self.arc(dependent) @ head.mT * head.shape[-1] ** -0.5
        # Without word forms or absolute positions, two like words differ only in how far away they are.
        arcs = arcs + self.arc_length(dependent).gather(-1, distance.expand_as(arcs)) * (places > 0)
        return Scores(
            widened(arcs + barred).masked_fill((offset == 0) & (places > 0), -torch.inf), *for_labels
        )

    def relations(self, scores: Scores, heads: Tensor, words: Tensor) -> Tensor:
        """A score for each relation, for every word that the mask `words` selects, given its head."""
        of_head = scores.as_head.gather(1, heads[..., None].expand_as(scores.as_head))
        sides = [nn.functional.pad(side[words], (0, 1), value=1) for side in (scores.as_dependent, of_head)]
        return widened(self.label((sides[0][:, :, None] * sides[1][:, None]).flatten(1)))
