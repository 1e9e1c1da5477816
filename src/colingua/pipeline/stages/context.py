"""Train or load one language's tagger, measure it, and estimate ptr and vtr."""

from pathlib import Path

from colingua.features.per_language.context import prepare_context
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.settings import LcrSettings
from colingua.pipeline.params import own, shared


def run(language: str) -> None:
    files, folder = own("languages", LanguageFiles, language), Path("build/languages", language, "context")
    prepare_context(files, language, shared("lcr", LcrSettings), shared("seed", int), folder)
