"""A patient client of MediaWiki's query API, which asks nothing twice."""

import json
import logging
import shutil
import time
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from colingua.corpora.cache import once
from colingua.corpora.wikipedia.settings import CrawlSettings
from colingua.corpora.writing import write_json
from colingua.errors import InputError, needs_extra

with needs_extra("pipeline"):
    import requests
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

_ALWAYS = {"action": "query", "format": "json", "formatversion": "1", "maxlag": "5"}
_PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_TIMEOUTS = (10, 120)  # seconds to connect, and between chunks
_FIRST_WAIT = 5  # seconds, the least that MediaWiki's manual asks for after a lag error
_LONGEST_BACKOFF = 300
_LONGEST_WAIT = 3600
_REPLY = "reply.json"
_RESUME = "Run again later: the crawl goes on where it stopped."
_log = logging.getLogger(__name__)


class _BusyError(Exception):
    """A failure that a later attempt may not meet."""

    def __init__(self, cause: str, retry_after: str = "0") -> None:
        super().__init__(cause)
        try:
            self.wait = Retry().parse_retry_after(retry_after)
        except InvalidHeader:
            self.wait = 0


class Api:
    """One wiki. Every good reply is kept in `store`, so a crawl that runs again replays itself."""

    def __init__(self, wiki: str, settings: CrawlSettings, store: Path, session: requests.Session) -> None:
        self.wiki, self._settings, self._store, self._session = wiki, settings, store, session
        self._url = settings.api.replace("{wiki}", wiki)
        self.name = f"The {wiki} wiki at {urlsplit(self._url).hostname}"  # without any password
        self._warned: set[str] = set()

    def query(self, **parameters: str) -> Iterator[dict[str, Any]]:
        """The "query" part of the reply, and of each of its continuations."""
        continuations: list[dict[str, str]] = [{}]
        while True:
            reply = self._reply(_ALWAYS | parameters | continuations[-1])
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] in continuations:
                raise InputError(f"{self.name} continues in a circle, at {reply['continue']}.")
            continuations.append(reply["continue"])

    def page(self, title: str, **parameters: str) -> dict[str, Any] | None:
        """The page that `title` leads to, or None if it is missing, invalid or in another wiki."""
        page: dict[str, Any] = {}
        for part in self.query(titles=title, redirects="1", **parameters):
            for found in part.get("pages", {}).values():
                for key, value in found.items():
                    page[key] = page.get(key, []) + value if isinstance(value, list) else value
        return page if "pageid" in page else None

    def _reply(self, parameters: dict[str, str]) -> dict[str, Any]:
        def fetch(folder: Path) -> None:
            write_json(folder / _REPLY, self._retrying(parameters))

        key = self._url, sorted(parameters.items())
        folder = once(self._store, key, fetch)
        try:
            reply = json.loads((folder / _REPLY).read_bytes())
        except ValueError, FileNotFoundError:  # a power cut can leave a renamed file unwritten
            shutil.rmtree(folder)
            reply = json.loads((once(self._store, key, fetch) / _REPLY).read_bytes())
        for module, warning in reply.get("warnings", {}).items():
            if (message := f"{module}: {warning.get('*')}") not in self._warned:
                self._warned.add(message)
                _log.warning("%s warns of %s", self.name, message)
        return reply

    def _retrying(self, parameters: dict[str, str]) -> dict[str, Any]:
        wait, failures = self._settings.pause, 0
        while True:
            time.sleep(wait)
            try:
                return self._request(parameters)
            except _BusyError as error:
                wait = max(error.wait, min(_FIRST_WAIT * 2**failures, _LONGEST_BACKOFF), self._settings.pause)
                failures += 1
                if error.wait > _LONGEST_WAIT:
                    raise InputError(
                        f"{self.name} {error} and asks for over an hour's rest. {_RESUME}"
                    ) from None
                if failures == self._settings.attempts:
                    raise InputError(
                        f"{self.name} {error} in attempt {failures}, the last. {_RESUME}"
                    ) from None
                _log.warning("%s %s. Trying again in %.0f s.", self.name, error, wait)

    def _request(self, parameters: dict[str, str]) -> dict[str, Any]:
        try:
            response = self._session.get(self._url, params=parameters, timeout=_TIMEOUTS)
        except requests.RequestException as error:
            raise _BusyError(f"gave no whole answer ({type(error).__name__})") from error
        retry_after = response.headers.get("Retry-After", "0")
        if response.status_code in (408, 429) or response.status_code >= 500:
            raise _BusyError(f"answered {response.status_code}", retry_after)
        if not response.ok:
            raise InputError(f"{self.name} answered {response.status_code}. Check `api` and `contact`.")
        try:
            reply = response.json()
        except ValueError:
            reply = None
        match reply:
            case {"error": {"code": str(code), **details}}:  # errors come with status 200, lag included
                cause = f"reported {code} ({details.get('info')})"
                if code.startswith(_PASSING_ERRORS):
                    raise _BusyError(cause, retry_after)
                raise InputError(f"{self.name} {cause} for {parameters.get('titles') or parameters}.")
            case {"query": _} | {"batchcomplete": _} | {"continue": _}:
                return reply
        raise InputError(f"{self.name} did not answer in the API's JSON. `api` must lead to its api.php.")


def open_session(contact: str) -> requests.Session:
    """With the User-Agent that Wikimedia's policy asks for."""
    if not contact.strip():
        raise InputError(
            "Wikimedia blocks crawlers that name no operator. Set the crawl's `contact` to your e-mail or "
            "web address, which is sent with each request."
        )
    session = requests.Session()
    library = requests.utils.default_user_agent()
    session.headers["User-Agent"] = f"ColinguaBot/{version('colingua')} ({contact.strip()}) {library}"
    return session
