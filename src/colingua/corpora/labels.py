"""From the labels in a file to classes."""

from collections.abc import Iterable, Mapping, Sequence

from colingua.errors import InputError

SENTIMENT = {"negative": ["neg", 1, 2], "positive": ["pos", 4, 5]}  # the numbers are stars
NEITHER = ["neutral", "neu", "mixed", "conflict", 3]


class Labels:
    """Letter case and the way a number is written don't matter. A class's own name always stands for it."""

    def __init__(self, classes: Mapping[str, Iterable[object]] | None, ignore: Sequence[object]) -> None:
        self._class_of: dict[str, str | None] = {}
        groups = [(name, [name, *labels]) for name, labels in (classes or SENTIMENT).items()]
        for name, labels in [*groups, (None, ignore if classes else NEITHER)]:
            for label in map(_plain, labels):
                if self._class_of.setdefault(label, name) != name:
                    raise InputError(f"the label {label!r} is given two meanings under labels and ignore.")
        self._class_of |= dict.fromkeys(map(_plain, ignore))  # this outranks the usual meanings

    def class_of(self, label: str, place: str) -> str | None:
        """None for a label that is ignored."""
        try:
            return self._class_of[_plain(label)]
        except KeyError:
            fault = f"unknown label {label[:40]!r}" if label else "the label is missing"
            raise InputError(
                f"{place}: {fault}. Known: {', '.join(self._class_of)}. Name yours under `labels`, "
                f"as in {{negative: [0], positive: [1]}}, or list it under `ignore`."
            ) from None


def _plain(label: object) -> str:
    text = " ".join(str(label).casefold().split())
    try:
        return f"{float(text.replace(',', '.')):.15g}"
    except ValueError:
        return text
