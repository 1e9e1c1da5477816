import gzip

import pytest

from colingua.corpora import lines
from colingua.corpora.lines import read_lines
from colingua.errors import InputError

TEXT = "één\n\ntwo\u2028lines\nthree"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_endings_marks_and_compression_change_nothing(tmp_path, monkeypatch, pack, ending, encoding):
    monkeypatch.setattr(lines, "MAX_LINE_CHARACTERS", 9)  # so that lines span reads
    (path := tmp_path / "text").write_bytes(pack(TEXT.replace("\n", ending).encode(encoding)))
    assert list(read_lines(path)) == ["één", "", "two\u2028lines", "three"]


def test_another_encoding_can_be_named(tmp_path):
    (path := tmp_path / "text").write_bytes(TEXT.encode("utf-16"))
    assert next(read_lines(path, "utf-16")) == "één"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("één".encode("cp1252"), "can't be read as utf-8"),
        ("one".encode("utf-16-le"), "NUL bytes"),
        (gzip.compress(b"one\n" * 100, mtime=0)[:-12], "cut short"),
        (b"one\n" + b"x" * 1_000_001 + b"\n", "line 2: longer than the limit"),
    ],
    ids=["cp1252", "utf-16", "gzip", "long"],
)
def test_unreadable_files_are_refused(tmp_path, content, message):
    (path := tmp_path / "text").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_lines(path))
