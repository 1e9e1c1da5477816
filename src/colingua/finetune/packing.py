"""Several texts to a row, each attending only to itself, so that almost nothing is padding."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

_ATTENTION_PARITY = 1000  # at about this row width, attention costs as much as the rest of a layer


class Packed(NamedTuple):
    pieces: np.ndarray  # rows × width
    positions: np.ndarray  # of each piece within its text
    owners: np.ndarray  # the text that each piece belongs to, or -1 for padding
    starts: np.ndarray  # of each text, in the flattened rows
    lengths: np.ndarray


def pack(texts: Sequence[np.ndarray], padding: int, *, share_rows: bool) -> Packed:
    lengths = np.array([len(text) for text in texts])
    rows, offsets = _cheapest(lengths) if share_rows else _placed(lengths, len(texts))
    shape = (int(rows.max()) + 1, int((offsets + lengths).max()))
    starts = rows * shape[1] + offsets
    owner = np.repeat(np.arange(len(texts)), lengths)
    position = np.arange(len(owner)) - (lengths.cumsum() - lengths)[owner]
    grids = [np.full(shape, filler) for filler in (padding, 0, -1)]
    for grid, values in zip(grids, (np.concatenate(texts), position, owner), strict=True):
        grid.flat[starts[owner] + position] = values
    return Packed(grids[0], grids[1], grids[2], starts, lengths)


def by_length(lengths: np.ndarray, budget: int, name: str = "reading") -> Iterator[np.ndarray]:
    """Batches of like length, each within `budget` places once padded, or of one text. Shows progress."""
    order = np.argsort(-lengths, kind="stable")
    with tqdm(desc=name, total=len(order), unit="text", leave=False, delay=3, disable=None) as bar:
        while len(order):
            rows, order = np.split(order, [max(1, budget // max(1, lengths[order[0]]))])
            yield rows
            bar.update(len(rows))


def _cheapest(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    def cost(placement: tuple[np.ndarray, np.ndarray]) -> int:
        rows, offsets = placement
        width = int((offsets + lengths).max())
        return (int(rows.max()) + 1) * width * (_ATTENTION_PARITY + width)

    full_rows = int(lengths.sum() // lengths.max())
    counts = {full_rows * tenths // 10 for tenths in range(5, 14)} | {full_rows + 1, len(lengths)}
    return min((_placed(lengths, count) for count in sorted(counts) if count), key=cost)


def _placed(lengths: np.ndarray, row_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each text's row and offset: the longest first, into the emptiest row."""
    filled = [(0, row) for row in range(row_count)]
    rows, offsets = np.zeros_like(lengths), np.zeros_like(lengths)
    for text in np.argsort(-lengths, kind="stable").tolist():
        offsets[text], rows[text] = offset, row = filled[0]
        heapq.heapreplace(filled, (offset + int(lengths[text]), row))
    return rows, offsets
