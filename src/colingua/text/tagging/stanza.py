"""Stanza's neural tokenizer and tagger, from models that are already on disk."""

from pathlib import Path

import polars as pl

from colingua.errors import InputError, needs_extra
from colingua.text.normalize import clean, convention_of
from colingua.text.tagging.tagger import Tag, TaggedToken, harmonize

_FOLDERS = {"no": "nb", "zh": "zh-hans"}  # where Stanza's name is not the language's tag


def has_model(language: str, folder: Path) -> bool:
    return any((folder / _stanza_name(language) / "pos").glob("*.pt"))


def load(language: str, folder: Path | None) -> Tag:
    """`folder` is laid out as by `stanza.download`, whose own folder is the default."""
    with needs_extra("neural"):
        import stanza
        from stanza.resources.common import DEFAULT_MODEL_DIR
    folder, name = folder or Path(DEFAULT_MODEL_DIR), _stanza_name(language)
    if not has_model(language, folder) or not (folder / "resources.json").is_file():
        raise InputError(
            f"{folder}: no Stanza tagger for {language}. "
            f"Get one with stanza.download({name!r}, model_dir={str(folder)!r}), or use the crf back end."
        )
    models = {step: sorted((folder / name / step).glob("*.pt")) for step in ("tokenize", "mwt", "pos")}
    # A sole model is named by its path, since one that the user trained is not in Stanza's catalogue.
    paths = {f"{step}_model_path": str(files[0]) for step, files in models.items() if len(files) == 1}
    pipeline = stanza.Pipeline(
        name,
        dir=str(folder),
        processors=",".join(step for step, files in models.items() if files),
        tokenize_no_ssplit=True,
        download_method=None,
        logging_level="ERROR",
        **paths,
    )

    def tag(sentences: pl.Series) -> list[list[TaggedToken]]:
        texts = clean(sentences.fill_null(""), language).to_list()
        return [
            [
                TaggedToken(
                    token.text, tuple(harmonize(w.upos, w.text.lower(), w.feats or "") for w in token.words)
                )
                for token in document.iter_tokens()
            ]
            for document in (pipeline.bulk_process(texts) if texts else [])
        ]

    return tag


def _stanza_name(language: str) -> str:
    with needs_extra("text"):
        from langcodes import standardize_tag
    tag = standardize_tag(convention_of(language))
    return _FOLDERS.get(tag, tag)
