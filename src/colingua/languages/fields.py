"""Types for settings that name languages, in any way that `resolve` knows."""

from typing import Annotated

from pydantic import AfterValidator

from colingua.languages.codes import resolve

Language = Annotated[str, AfterValidator(resolve)]


def _by_code[T](languages: dict[str, T]) -> dict[str, T]:
    resolved = {resolve(name): entry for name, entry in languages.items()}
    if len(resolved) < len(languages):
        raise ValueError("a language stands twice, under different names")
    return resolved


type ByCode[T] = Annotated[dict[str, T], AfterValidator(_by_code)]
