"""Stanza's neural tokenizer and tagger, from models that are already on disk."""

from pathlib import Path
from pickle import UnpicklingError

import polars as pl

from colingua.errors import InputError, needs_extra
from colingua.text.loading import stop_telemetry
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
        from transformers import dynamic_module_utils as remote_code
    stop_telemetry()  # a model may fetch a transformer
    folder, name = folder or Path(DEFAULT_MODEL_DIR), _stanza_name(language)
    if not has_model(language, folder) or not (folder / "resources.json").is_file():
        raise InputError(
            f"{folder}: no Stanza tagger for {language}. "
            f"Get one with stanza.download({name!r}, model_dir={str(folder)!r}), or use the crf back end."
        )
    models = {step: sorted((folder / name / step).glob("*.pt")) for step in ("tokenize", "mwt", "pos")}
    # A sole model is named by its path, since one that the user trained is not in Stanza's catalogue.
    paths = {f"{step}_model_path": str(files[0]) for step, files in models.items() if len(files) == 1}
    # A model may name a transformer that has code of its own. Without time to ask, transformers refuses it.
    patience, remote_code.TIME_OUT_REMOTE_CODE = remote_code.TIME_OUT_REMOTE_CODE, 0
    try:
        pipeline = stanza.Pipeline(
            name,
            dir=str(folder),
            processors=",".join(step for step, files in models.items() if files),
            tokenize_no_ssplit=True,
            download_method=None,
            logging_level="ERROR",
            **paths,
        )
    except UnpicklingError as error:  # Stanza has torch load weights only
        raise InputError(
            f"{folder / name}: a model there is damaged, or holds more than weights and could run code. "
            "Download or train it again."
        ) from error
    except ValueError as error:
        raise InputError(f"{folder / name}: can't load these models ({error})") from error
    finally:
        remote_code.TIME_OUT_REMOTE_CODE = patience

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
