"""Texts with one label each: tables, JSON Lines, lines of a given pattern, and aspect-based sets."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from colingua.corpora.decoding import decode
from colingua.corpora.json_lines import json_fields
from colingua.corpora.lines import MAX_LINE_CHARACTERS, read_lines
from colingua.corpora.tables import fitted_rows, read_rows
from colingua.errors import InputError


class Labelled(NamedTuple):
    line: int
    text: str
    label: str


def read_table(
    path: Path, text: str, label: str, *, sheet: str | None = None, encoding: str = "utf-8"
) -> Iterator[Labelled]:
    """Whatever stands above the row that names both columns is a title."""
    rows, wanted = read_rows(path, sheet=sheet, encoding=encoding), [text.casefold(), label.casefold()]
    for position, header in enumerate(rows):
        names = [cell.casefold() for cell in header.cells]
        if set(wanted) <= set(names):
            body = [row for row in rows[position + 1 :] if row.cells != header.cells]
            break
    else:
        raise _no_columns(f"{path}: no row", text, label, max(rows[:5], key=lambda r: len(r.cells)).cells)
    if repeated := [name for name in wanted if names.count(name) > 1]:
        raise InputError(f"{path}, line {header.line}: more than one column is named {repeated[0]}.")
    at = names.index(wanted[1])
    labels = {cells[at] for _, cells in body if at < len(cells)} - {""} | set("012345")
    for line, cells in fitted_rows(body, len(names), path, "Is a text unquoted?"):
        found = Labelled(line, *(cells[names.index(name)] for name in wanted))
        if "\n" in found.text and _holds_rows(found.text, labels):
            raise InputError(f"{path}, line {line}: a quote is left open, and takes in the rows below it.")
        yield found


def _holds_rows(text: str, labels: set[str]) -> bool:
    """Whether every break between the text's lines has a separator and a label on one side of it."""
    fields = [re.split("[,;|]", line) for line in text.split("\n")]
    return all(
        (len(above) > 1 and above[-1] in labels) or (len(below) > 1 and below[0] in labels)
        for above, below in pairwise(fields)
    )


def read_json_lines(path: Path, text: str, label: str, encoding: str = "utf-8") -> Iterator[Labelled]:
    for line, content in _filled_lines(path, encoding):
        fields = json_fields(content, f"{path}, line {line}")
        if not {text.casefold(), label.casefold()} <= fields.keys():
            raise _no_columns(f"{path}, line {line}: no object", text, label, fields)
        values = [fields[name.casefold()] for name in (text, label)]
        if any(isinstance(value, list | dict) for value in values):
            raise InputError(f"{path}, line {line}: {text} and {label} must each hold one value.")
        # JSON can hold half of an emoji, as in a tweet that was cut short. No tokenizer takes that.
        cells = ("" if value is None else str(value).encode(errors="replace").decode() for value in values)
        yield Labelled(line, *map(str.strip, cells))


def read_by_pattern(path: Path, pattern: re.Pattern[str], encoding: str = "utf-8") -> Iterator[Labelled]:
    for line, content in _filled_lines(path, encoding):
        if not (found := pattern.fullmatch(content)):
            raise InputError(f"{path}, line {line}: doesn't match the pattern {pattern.pattern}")
        yield Labelled(line, *((found[group] or "").strip() for group in ("text", "label")))


def read_acos(path: Path, encoding: str = "utf-8") -> Iterator[Labelled]:
    """Lines of `text####[[aspect, category, polarity, opinion], …]`."""
    for line, content in _filled_lines(path, encoding):
        text, _, opinions = content.rpartition("####")
        try:
            polarities = [str(opinion[2]) for opinion in ast.literal_eval(opinions)]
        except ValueError, SyntaxError, TypeError, LookupError:
            raise InputError(f"{path}, line {line}: not a text, ####, and a list of opinions.") from None
        yield from _if_unanimous(line, text, polarities)


def read_semeval(path: Path, encoding: str = "utf-8") -> Iterator[Labelled]:
    """The sentences of SemEval-2016 task 5. ElementTree would not know their lines."""
    sentences: list[tuple[int, list[str], list[str]]] = []
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "sentence":
            sentences.append((parser.CurrentLineNumber, [], []))
        elif tag == "text" and sentences:
            parser.CharacterDataHandler = sentences[-1][1].append
        elif tag == "Opinion" and sentences:
            sentences[-1][2].append(attributes.get("polarity", ""))

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: setattr(parser, "CharacterDataHandler", None)
    try:
        with path.open("rb") as file:
            if encoding == "utf-8":  # then the file's own declaration holds
                parser.ParseFile(file)
            else:
                parser.Parse("".join(decode(file, path, encoding, MAX_LINE_CHARACTERS)), True)
    except InputError:
        raise
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise InputError(f"{path}: not well-formed XML ({error}). Does it need an `encoding`?") from None
    for line, text, polarities in sentences:
        yield from _if_unanimous(line, "".join(text), polarities)


def _if_unanimous(line: int, text: str, polarities: list[str]) -> Iterator[Labelled]:
    if len(set(polarities)) == 1:
        yield Labelled(line, text.strip(), polarities[0])


def _filled_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, read_lines(path, encoding)), 1)
    return ((line, content) for line, content in lines if content)


def _no_columns(subject: str, text: str, label: str, found: Iterable[str]) -> InputError:
    return InputError(
        f"{subject} names both {text} and {label}. Found: {', '.join(found)[:200]}. "
        "Give yours as text_column and label_column."
    )
