"""Loading Hugging Face models: quietly, without telemetry, and without running code from their files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from tqdm import tqdm

from colingua.errors import InputError, needs_extra


def stop_telemetry() -> None:
    """Its environment variable counts only if set before the first import of transformers."""
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True


@contextmanager
def loading(name: str | Path, what: str) -> Iterator[None]:
    """A failure inside, or a ValueError raised there, becomes one message."""
    with needs_extra("neural"):
        import torch  # noqa: F401  transformers imports without it, and fails later
        from safetensors import SafetensorError
        from transformers.utils import logging
    stop_telemetry()
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list the weights of every layer or head left out
    try:
        with tqdm(desc=f"loading {name}", bar_format="{desc}", leave=False, disable=None):
            yield
    except UnpicklingError as error:  # torch loads tensors only
        raise InputError(f"{name}: can't load {what} (its weights are damaged, or hold code)") from error
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(f"{name}: can't load {what} ({str(error).splitlines()[0]})") from error
    finally:
        logging.set_verbosity(verbosity)


def cache_first[T](load: Callable[..., T], *arguments: object, **options: object) -> T:
    """Asks no server for what is on disk. Not for AutoTokenizer, which guesses at the files that it lacks."""
    from transformers.utils import logging

    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()  # they are for downloads
    try:
        with suppress(OSError):
            return load(*arguments, local_files_only=True, **options)
    finally:
        if had_bars:
            logging.enable_progress_bar()
    return load(*arguments, **options)


def whole_model(auto_class: Any, name: str | Path, **options: Any) -> Any:
    """For use within `loading`. transformers would fill in missing weights at random."""
    model, report = cache_first(
        auto_class.from_pretrained, name, trust_remote_code=False, output_loading_info=True, **options
    )
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise ValueError(f"its files lack {len(missing)} weights, such as {min(missing)}")
    return model
