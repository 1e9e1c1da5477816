"""Where the per-language stages keep their results."""

from collections.abc import Iterable
from pathlib import Path

from colingua.features.per_language.prepared import Prepared


def prepared_languages(codes: Iterable[str]) -> list[Prepared]:
    return [
        Prepared(code, *(Path("build/languages", code, step) for step in ("context", "words", "vectors")))
        for code in codes
    ]
