"""A graph-based dependency parser that reads universal tags alone, and so applies to any language."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

import numpy as np
import torch
from torch import Tensor, nn

from colingua.corpora.digests import repr_digest
from colingua.finetune import engine, stored
from colingua.finetune.biaffine import PADDING, ROOT, Biaffine
from colingua.finetune.hardware import Hardware
from colingua.finetune.packing import by_length
from colingua.finetune.parser_settings import ParserSettings
from colingua.finetune.progress import Epoch
from colingua.finetune.spanning_tree import best_tree
from colingua.metrics.attachment import Tree, attachment_counts, las, universal

Tags = Sequence[Sequence[str]]
# Fixed, since stored models number them in this order.
_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
_NUMBER = {tag: number for number, tag in enumerate(_TAGS, ROOT + 1)}
_WORDS_PER_BATCH = 2048  # when parsing


class _Description(stored.Description):
    kind: Literal["parser"] = "parser"
    settings: ParserSettings
    relations: list[str]


class Parser:
    def __init__(
        self, settings: ParserSettings, relations: Sequence[str], hardware: Hardware, seed: int = 0
    ) -> None:
        self.relations = sorted({"root", *map(universal, relations)})
        self.description = _Description(settings=settings, relations=self.relations)
        with hardware.seeded(seed):
            network = Biaffine(settings, ROOT + 1 + len(_TAGS), len(self.relations))
        self.network = network.to(hardware.device).eval()

    @classmethod
    def load(cls, folder: Path, hardware: Hardware) -> Self:
        description = stored.read_description(folder, _Description)
        parser = cls(description.settings, description.relations, hardware)
        stored.load_weights(folder, parser.network)
        return parser

    def save(self, folder: Path) -> None:
        stored.save_model(folder, self.description, self.network)

    def fit(
        self, tags: Tags, trees: Sequence[Tree], dev: tuple[Tags, Sequence[Tree]], run: engine.Run
    ) -> list[Epoch]:
        return engine.train(self.network, _Parsing(self, tags, trees, dev), run)

    def parse(self, tags: Tags) -> list[Tree]:
        return _parse(self.network, _numbered(tags), self.relations)


def _numbered(tags: Tags) -> list[Tensor]:
    return [torch.tensor([ROOT, *(_NUMBER[tag] for tag in sentence)]) for sentence in tags]


def _padded(sentences: list[Tensor], rows: np.ndarray, network: Biaffine) -> Tensor:
    chosen = [sentences[row] for row in rows]
    return nn.utils.rnn.pad_sequence(chosen, True, PADDING).to(network.embed.weight.device)


@torch.no_grad()
def _parse(network: Biaffine, sentences: list[Tensor], relations: list[str]) -> list[Tree]:
    lengths, trees = np.array([len(sentence) for sentence in sentences]), {}
    for rows in by_length(lengths, _WORDS_PER_BATCH):
        tags = _padded(sentences, rows, network)
        scores, words = network(tags), tags > ROOT
        heads = np.zeros(tags.shape, int)
        for own, arcs, length in zip(heads, scores.arcs.cpu().numpy(), lengths[rows], strict=True):
            own[:length] = best_tree(arcs[:length, :length])
        on_device = torch.from_numpy(heads).to(tags.device)
        labels = network.relations(scores, on_device, words)
        # The root's dependent is `root`, and no other word is.
        labels[:, relations.index("root")] = torch.where(on_device[words] == 0, torch.inf, -torch.inf)
        found = np.split(
            np.array(relations)[labels.argmax(1).cpu().numpy()], (lengths[rows] - 1).cumsum()[:-1]
        )
        for row, own, names in zip(rows, heads, found, strict=True):
            trees[row] = Tree(own[1 : lengths[row]].tolist(), names.tolist())
    return [trees[row] for row in range(len(sentences))]


class _Parsing:
    memory_advice = "Lower training.batch_size or model.width."

    def __init__(
        self, parser: Parser, tags: Tags, trees: Sequence[Tree], dev: tuple[Tags, Sequence[Tree]]
    ) -> None:
        self.relations, self.tags = parser.relations, _numbered(tags)
        self.dev_tags, self.dev_trees = _numbered(dev[0]), dev[1]
        self.heads = [torch.tensor([0, *tree.heads]) for tree in trees]
        self.labels = [
            torch.tensor([0, *(self.relations.index(universal(name)) for name in tree.relations)])
            for tree in trees
        ]
        self.lengths = np.array([len(sentence) for sentence in self.tags])
        data = [
            [part.tolist() for part in parts] for parts in (self.tags, self.heads, self.labels, self.dev_tags)
        ]
        dev_arcs = [list(zip(*tree, strict=True)) for tree in self.dev_trees]
        inputs = (parser.description, stored.sample_digest(parser.network), data, dev_arcs)
        self.fingerprint = repr_digest(inputs)

    def batches(self, size: int, random: np.random.Generator) -> list[np.ndarray]:
        """Of roughly equal length, since every pair of places in a batch is scored."""
        order = np.argsort(self.lengths * random.uniform(0.8, 1.2, len(self.lengths)))
        batches = np.array_split(order, -(-len(order) // size))
        return [batches[number] for number in random.permutation(len(batches))]

    def loss(self, model: Biaffine, rows: np.ndarray) -> Tensor:
        tags, heads, labels = (_padded(part, rows, model) for part in (self.tags, self.heads, self.labels))
        words = tags > ROOT
        scores = model(tags)
        arcs = nn.functional.cross_entropy(scores.arcs[words], heads[words], reduction="sum")
        names = nn.functional.cross_entropy(
            model.relations(scores, heads, words), labels[words], reduction="sum"
        )
        return (arcs + names) / (len(rows) * self.lengths.mean())  # every word counts alike, in any batch

    def dev_score(self, model: Biaffine) -> float:
        return float(
            las(attachment_counts(self.dev_trees, _parse(model, self.dev_tags, self.relations)).sum(0))
        )
