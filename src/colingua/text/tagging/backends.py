"""Choosing and loading a tagger by the name of its back end."""

from pathlib import Path

from colingua.errors import InputError
from colingua.text.normalize import convention_of
from colingua.text.tagging import crf, fugashi, jieba, mecab, stanza
from colingua.text.tagging.tagger import Tagger

BACKENDS = {
    "crf": crf.load,
    "fugashi": fugashi.load,
    "jieba": jieba.load,
    "mecab": mecab.load,
    "stanza": stanza.load,
}
_OWN_BACKEND = {"jpn": "fugashi", "kor": "mecab", "zho": "jieba"}


def default_backend(language: str, stanza_models: Path | None = None) -> str:
    """The language's own analyser; else Stanza, if the folder has its model; else the CRF."""
    if own := _OWN_BACKEND.get(convention_of(language)):
        return own
    return "stanza" if stanza_models and stanza.has_model(language, stanza_models) else "crf"


def load_tagger(backend: str, language: str, model: Path | None = None) -> Tagger:
    """`model` is the folder that `train_crf` wrote, or Stanza's. The other back ends need none."""
    if backend not in BACKENDS:
        raise InputError(f"{backend!r} is not a tagger back end. Use one of {', '.join(BACKENDS)}.")
    if backend in _OWN_BACKEND.values() and backend != default_backend(language):
        raise InputError(f"The {backend} back end can't tag {language}. Use {default_backend(language)}.")
    return Tagger(backend, language, BACKENDS[backend](language, model))
