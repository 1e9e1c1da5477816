"""Choose the language to transfer from."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from colingua.errors import InputError as InputError
    from colingua.ranking.evaluation import evaluate as evaluate

# Loaded on first use, so that `colingua --help` and each pipeline stage import only what they need.
_HOMES = {"InputError": "colingua.errors", "evaluate": "colingua.ranking.evaluation"}
__all__ = ["InputError", "evaluate"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'colingua' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
