"""Gather the facts about one language's files that the gate judges."""

from pathlib import Path

from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.inspection import inspect_files
from colingua.features.per_language.texts import Tokens
from colingua.pipeline.frames import write_table
from colingua.pipeline.params import own


def run(language: str) -> None:
    facts = inspect_files(
        own("languages", LanguageFiles, language), language, Tokens.load(Path("build/english"))
    )
    write_table(Path(f"build/inspected/{language}.parquet"), facts)
