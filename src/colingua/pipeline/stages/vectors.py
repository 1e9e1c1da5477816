"""Look up or encode one language's word vectors."""

from pathlib import Path

from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.settings import EsdSettings
from colingua.features.per_language.texts import Tokens
from colingua.features.per_language.vectors import prepare_vectors
from colingua.pipeline.params import own, shared


def run(language: str) -> None:
    files, folder = own("languages", LanguageFiles, language), Path("build/languages", language)
    english = Tokens.load(Path("build/english"))
    settings = shared("esd", EsdSettings).model_copy(update=own("measure", dict[str, str | None], "features"))
    prepare_vectors(files, english, settings, folder / "words", folder / "vectors")
