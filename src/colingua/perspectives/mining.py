"""`colingua.mine_claims`: a rating sheet of opinions from a text dump (Tian et al., 3.2)."""

import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from colingua.corpora.digests import seeded_key
from colingua.corpora.json_lines import json_fields
from colingua.corpora.tables import SPREADSHEETS
from colingua.corpora.wikipedia.streams import numbered_lines
from colingua.errors import InputError, file_errors_as_input_errors
from colingua.languages.codes import resolve
from colingua.perspectives.opinions import as_claim, marked_sentences, may_hold_opinion, stands_alone
from colingua.perspectives.rating_sheet import SUFFIXES, rating_sheet, write_sheet

_REDDIT_FIELDS = ["body", "title", "selftext", "text"]
_OTHER_JSON = re.compile(r'\[\s*\{\s*"|"\w+"\s*:\s*"')  # a list, or a line of an indented object
_MAX_CHARACTERS = 1_000  # of a sentence; bounds the time that the patterns take
_MAX_PER_TOPIC = 100_000
_OUTCOMES = ["too short", "too long", "out of context", "off topic", "candidates"]


@dataclass(frozen=True)
class MinedClaims:
    sheet: pd.DataFrame
    counts: dict[str, int]  # what became of the marked sentences, repeats included

    def to_dict(self) -> dict[str, Any]:
        return {"sheet": self.sheet.to_dict("records"), "counts": self.counts}


@file_errors_as_input_errors()
def mine_claims(
    dumps: str | Path | Sequence[str | Path],
    *,
    topics: str | Sequence[str] = (),
    output: str | Path | None = None,
    languages: Sequence[str] = ("zho", "jpn"),
    per_topic: int = 50,
    min_words: int = 3,
    max_words: int = 30,
    field: str | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
) -> MinedClaims:
    """Draw up to `per_topic` distinct claims for each topic from the sentences marked IMO or the like.

    A topic is a keyword, or `name=keyword,keyword`. A claim belongs to the first that it mentions.
    `languages` get a column for their translations. `output` is a new CSV or xlsx file.
    """
    paths = [Path(dump) for dump in ([dumps] if isinstance(dumps, str | Path) else dumps)]
    patterns = _topic_patterns([topics] if isinstance(topics, str) else topics)
    codes = [resolve(language) for language in languages]
    if not 1 <= per_topic <= _MAX_PER_TOPIC or not 1 <= min_words <= max_words:
        raise InputError(f"Give 1 to {_MAX_PER_TOPIC:,} claims a topic, and 1 ≤ min_words ≤ max_words.")
    _check_files(paths, output)

    samples = {topic: _Sample(per_topic, seed) for topic in patterns}
    counts = Counter(dict.fromkeys(_OUTCOMES, 0))
    posts = (post for path in paths for post in _posts(path, field, encoding))
    for sentence in (sentence for post in posts for sentence in marked_sentences(post)):
        if len(sentence) > _MAX_CHARACTERS or len((claim := as_claim(sentence)).split()) > max_words:
            counts["too long"] += 1
        elif len(claim.split()) < min_words:
            counts["too short"] += 1
        elif not stands_alone(claim):
            counts["out of context"] += 1
        elif (topic := _topic_of(claim, patterns)) is None:
            counts["off topic"] += 1
        else:
            counts["candidates"] += 1
            samples[topic].add(claim)
    if not counts["candidates"]:
        causes = "".join(f", {count:,} {outcome}" for outcome, count in counts.items() if count)
        raise InputError(
            f"{', '.join(map(str, paths))}: no claim found. "
            f'Sentences with IMO, IMHO or "in my opinion": {counts.total():,}{causes}.'
        )
    sheet = rating_sheet([(topic, claim) for topic in samples for _, claim in samples[topic].kept], codes)
    if output is not None:
        write_sheet(sheet, Path(output))
    return MinedClaims(sheet, dict(counts))


class _Sample:
    """The claims with the smallest hashes: a uniform draw from the distinct ones, in bounded memory."""

    def __init__(self, size: int, seed: int) -> None:
        self.size, self.seed = size, seed
        self.kept: list[tuple[str, str]] = []

    def add(self, claim: str) -> None:
        letters = re.sub(r"\W", "", claim.casefold())
        key = seeded_key(letters, self.seed)
        at = bisect_left(self.kept, (key,))
        if at < len(self.kept) and self.kept[at][0] == key:
            self.kept[at] = min(self.kept[at], (key, claim))  # so that the order of the dump doesn't matter
        else:
            self.kept.insert(at, (key, claim))
            del self.kept[self.size :]


def _topic_patterns(topics: Sequence[str]) -> dict[str, re.Pattern[str]]:
    keywords: dict[str, list[str]] = {}
    for topic in topics:
        name, named, listed = topic.partition("=")
        words = [" ".join(word.split()) for word in (listed if named else name).split(",") if word.strip()]
        if not words or not name.strip():
            raise InputError(f"The topic {topic!r} is not a keyword or name=keyword,keyword.")
        keywords.setdefault(name.strip() if named else words[0], []).extend(words)
    patterns = {
        name: re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?:e?s)?(?!\w)", re.I)
        for name, words in keywords.items()
    }
    return patterns or {"": re.compile("")}


def _topic_of(claim: str, patterns: Mapping[str, re.Pattern[str]]) -> str | None:
    return next((topic for topic, pattern in patterns.items() if pattern.search(claim)), None)


def _check_files(dumps: Sequence[Path], output: str | Path | None) -> None:
    """Before the hours that a large dump takes."""
    for dump in dumps:
        dump.stat()
        if {".csv", ".zip", ".parquet", *SPREADSHEETS} & {suffix.lower() for suffix in dump.suffixes}:
            raise InputError(f"{dump}: a dump is plain text with a paragraph a line, or JSON Lines.")
    if output is None:
        return
    if Path(output).suffix.lower() not in SUFFIXES:
        raise InputError(f"{output}: a rating sheet's name ends in {' or '.join(SUFFIXES)}.")
    if Path(output).exists():
        raise InputError(f"{output}: exists already, and may hold translations. Choose another name.")
    if not os.access(Path(output).parent, os.W_OK):
        raise InputError(f"{output}: its folder is missing or can't be written to.")


def _posts(path: Path, field: str | None, encoding: str) -> Iterator[str]:
    """The texts that may hold an opinion."""
    names = [field.casefold()] if field else _REDDIT_FIELDS
    lines = tqdm(numbered_lines(path, encoding), desc=path.name, unit=" lines", leave=False, delay=2)
    for number, line in lines:
        if not may_hold_opinion(line):
            continue
        if not re.match(r'\{\s*"', line) and not _OTHER_JSON.match(line):
            yield line
            continue
        record = json_fields(line, f"{path}, line {number}")
        if record.keys().isdisjoint(names):
            raise InputError(
                f"{path}, line {number}: no field {' or '.join(names)}. "
                f"Choose one with --field: {', '.join(record)[:200]}."
            )
        # JSON can hold half of an emoji, which the sentence splitter refuses.
        texts = (record[name] for name in names if isinstance(record.get(name), str))
        yield from (text.encode(errors="ignore").decode() for text in texts)
