"""Files pinned by commit and SHA-256, fetched from GitHub or from COLINGUA_MIRROR."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, urlsplit

import requests
from tqdm import tqdm
from urllib3.exceptions import MaxRetryError

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import replacing
from colingua.errors import InputError

GITHUB = "https://raw.githubusercontent.com"
_ATTEMPTS = 4
_TIMEOUTS = (5, 60)  # seconds to connect, and between chunks
_CHUNK = 1 << 16


class _TransientError(Exception):
    """A failure that another attempt may not meet."""


def download(path: str, sha256: str, destination: Path, pause: float = 1.0) -> None:
    """Fetch OWNER/REPO/COMMIT/FILE. `destination` appears only once it is whole and right."""
    if destination.exists() and file_digest(destination) == sha256:
        return
    base = os.environ.get("COLINGUA_MIRROR") or GITHUB
    remote = urlsplit(base).scheme in ("http", "https")
    attempts = _ATTEMPTS if remote else 1
    for attempt in range(1, attempts + 1):
        try:
            with replacing(destination) as scratch:
                with scratch.open("wb") as file:
                    file.writelines(_from_url(base, path) if remote else _from_folder(base, path))
                if (found := file_digest(scratch)) != sha256:
                    raise _TransientError(f"its SHA-256 is {found}, not the pinned {sha256}")
            return
        except _TransientError as error:
            if attempt == attempts:
                raise InputError(f"{path} from {_shown(base)}: {error}.") from None
            time.sleep(pause * 2 ** (attempt - 1))


def _from_folder(folder: str, path: str) -> Iterator[bytes]:
    source = Path(folder, path)
    if not source.is_file():
        raise InputError(f"COLINGUA_MIRROR is {Path(folder).resolve()}, which lacks {path}.")
    with source.open("rb") as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


def _from_url(base: str, path: str) -> Iterator[bytes]:
    try:
        with requests.get(f"{base.rstrip('/')}/{quote(path)}", stream=True, timeout=_TIMEOUTS) as response:
            if response.status_code in (408, 429) or response.status_code >= 500:
                raise _TransientError(f"the server kept answering {response.status_code}")
            if not response.ok:
                raise InputError(f"{path} from {_shown(base)}: the server answered {response.status_code}.")
            size = int(response.headers.get("Content-Length", 0)) or None
            with tqdm(
                desc=Path(path).name, total=size, unit="B", unit_scale=True, leave=False, delay=1
            ) as bar:
                for chunk in response.iter_content(_CHUNK):
                    bar.update(len(chunk))
                    yield chunk
    except requests.RequestException as error:
        if error.args and isinstance(error.args[0], MaxRetryError):  # no connection was made at all
            raise InputError(
                f"can't reach {_shown(base)}. Connect to the network, or set COLINGUA_MIRROR to a folder "
                "or URL that holds the files as OWNER/REPO/COMMIT/PATH."
            ) from None
        raise _TransientError(f"the transfer kept breaking off ({type(error).__name__})") from error


def _shown(base: str) -> str:
    """The address without any credentials in it."""
    return urlsplit(base).netloc.rpartition("@")[2] or base
