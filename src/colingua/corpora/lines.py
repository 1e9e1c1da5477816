"""The lines of a text file, plain or gzipped, without holding the file in memory."""

import gzip
import io
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from colingua.errors import InputError

MAX_LINE_CHARACTERS = 1_000_000
_GZIP_MAGIC = b"\x1f\x8b"
_ADVICE = "Save it as UTF-8, or give --encoding (`encoding` in a plan)."


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Every line without its ending. Blank lines are kept, so that line numbers hold."""
    return chain.from_iterable(read_line_blocks(path, encoding))


def read_line_blocks(path: Path, encoding: str = "utf-8") -> Iterator[list[str]]:
    """As `read_lines`, many lines at a time."""
    unfinished, lines_done = "", 0
    for text in _decoded(path, encoding):
        if "\0" in text:
            raise InputError(f"{path}: holds NUL bytes, so it is not {encoding} text. {_ADVICE}")
        # A byte order mark may also stand where files were concatenated.
        lines = (unfinished + text.replace("\ufeff", "")).split("\n")
        if len(lines[0]) > MAX_LINE_CHARACTERS:  # the others fit in one read
            raise InputError(
                f"{path}, line {lines_done + 1}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters."
            )
        unfinished = lines.pop()
        lines_done += len(lines)
        if lines:
            yield lines
    if unfinished:
        yield [unfinished]


def _decoded(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            with io.TextIOWrapper(stream, encoding) as text:
                while block := text.read(MAX_LINE_CHARACTERS):
                    yield block
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{path}: can't be read as {encoding} ({error}). {_ADVICE}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the gzip file is damaged or cut short ({error}).") from error
