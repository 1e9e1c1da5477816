"""A file's bytes as text, in the encoding that the user named. Where that is plainly wrong, it is refused."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from colingua.corpora.limits import check_unpacked
from colingua.errors import InputError

# What Windows and Excel save under these names holds more characters, such as ① and 髙.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932"}
# Each of the two decodes the other's bytes without an error, but as characters outside its everyday set.
_EVERYDAY = {"gb18030": "gb2312", "cp932": "iso2022_jp"}
_LEAST_EVERYDAY = 1 / 3
_EAST_ASIAN = re.compile("[\u3000-\u9fff\ue000-\uffef]")
_ZIP_MAGIC = b"PK\3\4"
_ADVICE = "Save it as UTF-8, or give --encoding (`encoding` in a plan or in params.yaml)."


def decode(
    stream: io.BufferedIOBase, path: Path, encoding: str, size: int, packed: io.BufferedIOBase | None = None
) -> Iterator[str]:
    """`size` characters at a time, with lines that end in LF. `stream` may unpack the file `packed`."""
    codec = _codec(encoding, path)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    line, text, checked = 1, "", codec.startswith("utf")
    for block in chain(_blocks(stream, path, size, packed), [b""]):
        if not checked and not block.isascii():
            checked = True
            if fault := _misreading(block, codec):
                raise InputError(
                    f"{path}: {fault}, so reading it as {encoding} would garble it. One encoding holds for "
                    "all the files that it is given with. If they differ, save them all as UTF-8."
                )
        try:
            more = decoder.decode(block, final=not block)
        except UnicodeError as error:
            line += getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0))
            cause = getattr(error, "reason", error)
            raise InputError(
                f"{path}, line {line}: can't be read as {encoding} ({cause}). {_ADVICE}"
            ) from None
        if "\0" in more:
            raise InputError(f"{path}: holds NUL bytes, so it is not {encoding} text. {_ADVICE}")
        line, text = line + more.count("\n"), text + more
        while len(text) >= size or (text and not block):
            yield text[:size]
            text = text[size:]


def _blocks(
    stream: io.BufferedIOBase, path: Path, size: int, packed: io.BufferedIOBase | None
) -> Iterator[bytes]:
    done = 0
    while block := stream.read(size):
        if not done and block.startswith(_ZIP_MAGIC):
            raise InputError(f"{path}: this is a zip archive or a workbook. Unpack it, or save it as text.")
        done += len(block)
        if packed is not None and packed.seekable():
            check_unpacked(path, packed.tell(), done)
        yield block


def _codec(encoding: str, path: Path) -> str:
    try:
        "a".encode(encoding)  # also refuses codecs that are not for text
    except LookupError, ValueError:
        raise InputError(
            f"{path}: {encoding!r} is not an encoding. Name one such as utf-8, gbk, shift_jis or cp1252."
        ) from None
    name = codecs.lookup(encoding).name
    return _SUPERSETS.get(name, name)


def _misreading(block: bytes, codec: str) -> str | None:
    """Legacy encodings accept almost any bytes, so a wrong one raises no error of its own."""
    try:
        if not codecs.getincrementaldecoder("utf-8")().decode(block).isascii():
            return "it is valid UTF-8"
    except UnicodeError:
        pass
    if everyday := _EVERYDAY.get(codec):
        letters = "".join(_EAST_ASIAN.findall(block.decode(codec, "ignore")))
        if len(letters.encode(everyday, "ignore").decode(everyday)) < _LEAST_EVERYDAY * len(letters):
            return "its characters come out as rare ones, which shows another encoding"
    return None
