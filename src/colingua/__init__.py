"""Choose the language to transfer from."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from colingua.errors import InputError, needs_extra

if TYPE_CHECKING:
    from colingua.features.measurement import pair_features as pair_features
    from colingua.ranking.evaluation import evaluate as evaluate
    from colingua.transfer.measurement import transfer_scores as transfer_scores

# Loaded on first use, so that `colingua --help` and each pipeline stage import only what they need.
_HOMES = {
    "evaluate": "colingua.ranking.evaluation",
    "pair_features": "colingua.features.measurement",
    "transfer_scores": "colingua.transfer.measurement",
}
__all__ = ["InputError", "evaluate", "pair_features", "transfer_scores"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'colingua' has no attribute {name!r}")
    with needs_extra("text"):
        return getattr(import_module(_HOMES[name]), name)
