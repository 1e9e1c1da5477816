"""Types for settings that name languages, in any way that `resolve` knows."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator

from colingua.languages.codes import resolve

T = TypeVar("T")
Language = Annotated[str, AfterValidator(resolve)]


def _by_code(languages: dict[str, T]) -> dict[str, T]:
    resolved = {resolve(name): entry for name, entry in languages.items()}
    if len(resolved) < len(languages):
        raise ValueError("a language stands twice, under different names")
    return resolved


ByCode = Annotated[dict[str, T], AfterValidator(_by_code)]
