"""The cultural area of each of the experiment's languages."""

from colingua.features.per_language.files import LanguageFiles
from colingua.pipeline.params import own


def areas() -> dict[str, str]:
    """A language with none given is an area of its own."""
    return {code: files.area or code for code, files in own("languages", dict[str, LanguageFiles]).items()}
