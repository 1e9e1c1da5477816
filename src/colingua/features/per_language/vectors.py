"""A language's word vectors, for ESD."""

from functools import lru_cache
from pathlib import Path

from colingua.features.emotions import VectorFile, VectorSource, build_emotion_space, pivot_words
from colingua.features.encoder import WordEncoder
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.settings import EsdSettings
from colingua.features.per_language.texts import Tokens
from colingua.features.stored import load_lexicon, save_emotion_space

_encoder = lru_cache(maxsize=1)(WordEncoder)


def prepare_vectors(
    files: LanguageFiles, english: Tokens | None, settings: EsdSettings, words: Path, folder: Path
) -> None:
    """`words` is the folder that `prepare_words` wrote. With no source of vectors, `folder` stays empty."""
    folder.mkdir(parents=True, exist_ok=True)
    lexicon = load_lexicon(words / "lexicon.parquet")
    source: VectorSource
    if files.vectors:
        source = VectorFile(files.folder / files.vectors, lexicon.language, encoding=files.encoding)
    elif settings.encoder:
        source = _encoder(settings.encoder, settings.layer)
    else:
        return
    # Without English text, the dictionary's order stands in for frequency, as it does in MUSE.
    listed = lexicon.entries["english"].unique(maintain_order=True).head(settings.pivots).to_list()
    pivots = (pivot_words(english.sample, settings.pivots) if english else []) or listed
    space = build_emotion_space(lexicon, Tokens.load(words).sample, pivots, source, settings.translations)
    save_emotion_space(space, folder / "space.parquet")
