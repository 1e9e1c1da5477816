"""A file's bytes or text, plain or compressed with gzip, bzip2, xz or Zstandard."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from compression import zstd
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from colingua.corpora.decoding import decode
from colingua.corpora.lines import split_lines
from colingua.errors import InputError, file_errors_as_input_errors

MAX_RECORD = 20_000_000  # characters; MediaWiki caps a page at 2 MiB, and JSON may spell a byte in six
BLOCK = 1 << 16
_OPENERS: dict[bytes, Any] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7z": lzma.open,
    # Reddit's dumps have a 2 GiB window, above the default limit.
    b"\x28\xb5\x2f": partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31}),
}


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    with _opened(path) as (stream, _):
        yield stream


def text_blocks(path: Path, encoding: str) -> Iterator[str]:
    with _opened(path) as (stream, raw):
        yield from decode(stream, path, encoding, BLOCK, raw)


def numbered_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    lines = chain.from_iterable(split_lines(text_blocks(path, encoding), path, MAX_RECORD))
    return enumerate((line.lstrip("\ufeff").strip() for line in lines), 1)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[io.BufferedReader, io.BufferedReader]]:
    """The unpacked bytes, and the file itself."""
    with file_errors_as_input_errors(), path.open("rb") as raw:
        opener = _OPENERS.get(raw.peek(3)[:3])
        try:
            yield opener(raw) if opener else raw, raw
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
            raise InputError(f"{path}, near byte {raw.tell():,}: damaged or cut short ({error}).") from error


def check_size(size: int, place: str) -> None:
    if size > MAX_RECORD:
        raise InputError(f"{place}: longer than the limit of {MAX_RECORD:,} characters.")
