"""Tokenize the English text, against which every other language's dictionaries are checked and built."""

from pathlib import Path

from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.texts import read_tokens
from colingua.pipeline.params import own


def run() -> None:
    read_tokens(own("languages", LanguageFiles, "eng"), "eng").save(Path("build/english"), "eng")
