"""The articles below a few root categories, aligned across wikis (Tian et al. 2021, section 3.1)."""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from iso639 import Lang
from tqdm import tqdm

from colingua.corpora.wikipedia.api import Api, open_session
from colingua.corpora.wikipedia.settings import CrawlSettings
from colingua.corpora.writing import replacing
from colingua.errors import InputError
from colingua.languages.codes import macrolanguage_of, resolve

FORMAT = 1
_ARTICLE, _CATEGORY = 0, 14  # namespaces
# Wikipedias that go by neither an ISO 639-1 code nor the language's ISO 639-3 code.
_WIKIS = {"gsw": "als", "lzh": "zh-classical", "nan": "zh-min-nan", "nob": "no", "yue": "zh-yue", "hbs": "sh"}
# Standard varieties, whose Wikipedia goes by the macrolanguage's code.
_STANDARDS = {"als", "arb", "azj", "cmn", "ekk", "khk", "lvs", "npi", "ory", "pes", "swh", "uzn", "zsm"}


def crawl(language: str, settings: CrawlSettings, output: Path, resume: Path) -> None:
    """Write JSON Lines for `read_articles`. Replies are kept in `resume`, and never asked for again."""
    language = resolve(language)
    with open_session(settings.contact) as session:
        home = Api(settings.root_wiki, settings, resume, session)
        api = Api(wiki_of(language, settings), settings, resume, session)
        local = _for_language(settings.local_roots, language) or {}
        if unknown := sorted(set(local) - set(settings.roots)):
            raise InputError(f"`local_roots` names {unknown[0]!r}, which is not one of `roots`.")
        roots = {
            root: _checked(api, _prefixed(local[root]) if root in local else _aligned(root, home, api.wiki))
            for root in settings.roots
        }
        trees = [_tree(api, root, category, settings.depth) for root, category in roots.items()]
        records = islice(_articles(api, _in_turn(trees)), settings.max_articles)
        with replacing(output) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
            for record in tqdm(records, desc=api.wiki, total=settings.max_articles, unit="article", delay=2):
                file.write(json.dumps(record, ensure_ascii=False) + "\n")
            if not file.tell():
                raise InputError(f"{api.name} has no articles within depth {settings.depth} of the roots.")


def wiki_of(language: str, settings: CrawlSettings) -> str:
    """The code in the address of the language's Wikipedia."""
    code = (language in _STANDARDS and macrolanguage_of(language)) or language
    return _for_language(settings.wikis, language) or _WIKIS.get(code) or Lang(pt3=code).pt1 or code


def _for_language[T](values: Mapping[str, T], language: str) -> T | None:
    return {resolve(name): value for name, value in values.items()}.get(language)


def _prefixed(category: str) -> str:
    return "Category:" + category.removeprefix("Category:")  # the English prefix holds in every wiki


def _aligned(root: str, home: Api, wiki: str) -> str:
    if wiki == home.wiki:
        return _prefixed(root)
    # Not `lllang`: a link's code may differ from its wiki's, as "nb" does from "no".
    page = _category(home, _prefixed(root), prop="langlinks", llprop="url", lllimit="max")
    for link in page.get("langlinks", ()):
        if wiki in (link["lang"], urlsplit(link.get("url", "")).netloc.partition(".")[0]):
            return link["*"]
    raise InputError(
        f"{home.name} links {page['title']} to no category in the {wiki} wiki. Name one in `local_roots`, "
        "or choose another root."
    )


def _checked(api: Api, title: str) -> str:
    """The category's own title. One that was merged into another lives on as an empty page."""
    title = _category(api, title)["title"]
    if next(_members(api, title), None) is None:
        raise InputError(f"{api.name} has nothing in {title}. Its page may name a category that replaced it.")
    return title


def _category(api: Api, title: str, **parameters: str) -> dict[str, Any]:
    page = api.page(title, **parameters)
    if page is None or page["ns"] != _CATEGORY:
        raise InputError(f"{api.name} has no category {title!r}. Check `roots` and `local_roots`.")
    return page


def _members(api: Api, category: str) -> Iterator[dict[str, Any]]:
    for part in api.query(list="categorymembers", cmtitle=category, cmtype="page|subcat", cmlimit="max"):
        for member in part.get("categorymembers", ()):
            yield member | {"category": category}


def _tree(api: Api, root: str, top: str, depth: int) -> Iterator[dict[str, Any]]:
    """The articles below `top`, level by level, so that each category is met at its least depth."""
    level, seen = [top], {top}
    for _ in range(depth + 1):
        below = []
        for member in _in_turn(_members(api, category) for category in level):
            if member["ns"] == _ARTICLE:
                yield member | {"root": root}
            elif member["ns"] == _CATEGORY and member["title"] not in seen:
                seen.add(member["title"])
                below.append(member["title"])
        if not (level := below):
            return


def _in_turn[T](sources: Iterable[Iterator[T]]) -> Iterator[T]:
    """One item from each in turn, so that a cap on articles is shared out among the topics."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        for item in islice(source, 1):
            yield item
            waiting.append(source)


def _articles(api: Api, members: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    done: set[str] = set()
    for member in members:
        if member["title"] in done:
            continue
        # TextExtracts gives one whole page a request.
        page = api.page(
            member["title"], prop="extracts", explaintext="1", exsectionformat="wiki", exlimit="1"
        )
        if page is None or page["ns"] != _ARTICLE or page["title"] in done:
            continue
        done |= {member["title"], page["title"]}
        if "extract" not in page:
            raise InputError(
                f"{api.name} gave no text for {page['title']!r}. It needs the TextExtracts extension."
            )
        if page["extract"].strip():
            yield {
                "format": FORMAT,
                "id": page["pageid"],
                "title": page["title"],
                "root": member["root"],
                "category": member["category"],
                "text": page["extract"],
            }
