"""Build one language's lexicon, and extract its expressions."""

from pathlib import Path

from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.texts import Tokens
from colingua.features.per_language.words import prepare_words
from colingua.pipeline.params import own, shared


def run(language: str) -> None:
    files, folder = own("languages", LanguageFiles, language), Path("build/languages", language, "words")
    prepare_words(
        files, language, Tokens.load(Path("build/english")), shared("ltq", int, "expressions"), folder
    )
