"""The default experiment's input, several times as large. For timing only: the text makes no sense.

Each copy of a sentence gets a further word of its language, so no copy is dropped as a duplicate and the
vocabulary grows.
"""

import json
import re
from collections.abc import Iterator
from itertools import cycle, permutations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from langcodes import standardize_tag
from wordfreq import top_n_list

from colingua.pipeline.frames import read_csv

_FINAL_MARK = re.compile(r"[.!?。](?= |$)|。")
_NOUN = re.compile(r"^\d+\t(\w+)(?=\t\S+\tNOUN\t)", re.MULTILINE)
_MORE_LANGUAGES = """afr ben bul cat cym dan ell est eus fin gle glg heb hin hrv hun hye ind isl ita kat kaz
lit mal mar mkd mlt por ron slk slv swe tel tha ukr urd vie"""


def enlarge(project: Path, params: dict[str, Any], times: int) -> None:
    """Rewrites the files under `project`, and raises the limits in `params` to match."""
    for code, files in params["languages"].items():
        folder, words = project / files["folder"], _words(code)
        for name in files["parallel"].values():
            _write(folder / name, [_varied(line, words) for line in _lines(folder / name) * times])
        _trees(folder / files["treebank"], words, times)
        reviews = pd.concat([read_csv(folder / "reviews.csv")] * times)
        reviews["text"] = [_varied(text, words) for text in reviews["text"]]
        reviews.to_csv(folder / "reviews.csv", index=False)
    for code, community in params["communities"].items():
        _articles(project / community["corpus"]["path"], _words(code), times)
        community["negatives"]["max_drop"] = 10  # repeated sentences make every new bigram look unlikely
        community["pairs"] = {split: count * times for split, count in community["pairs"].items()}
    _claims(params["perspectives"]["claims"], project, list(params["communities"]), times)
    for benchmark in params["benchmarks"].values():
        _scores(benchmark, project, times)
    for sweep in params["cluster_sweeps"].values():
        sweep["max_train"] *= times
    for name in ("estimates", "negations"):
        params["scoring"]["claims"][name]["max_pairs"] *= times


def _words(language: str) -> Iterator[str]:
    space = "" if language in ("jpn", "zho") else " "
    common = top_n_list(standardize_tag(language), 8_000)[1_000:]
    return cycle(space + word for word in common if word.isalpha() and word.isascii() == bool(space))


def _varied(text: str, words: Iterator[str]) -> str:
    return _FINAL_MARK.sub(lambda mark: next(words) + mark[0], text)


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()


def _write(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(lines) + "\n", "utf-8")


def _trees(path: Path, words: Iterator[str], times: int) -> None:
    """A tree's first noun becomes a compound."""
    trees = path.read_text("utf-8").strip().split("\n\n") * times
    for number, tree in enumerate(trees):
        if noun := _NOUN.search(tree):
            tree = re.sub(rf"(?<=[\t ]){noun[1]}(?=\t_\t[A-Z]|[ ,.!?])", noun[1] + next(words).strip(), tree)
        trees[number] = re.sub(r"sent_id = .*", f"sent_id = {number}", tree) + "\n"
    _write(path, trees)


def _articles(path: Path, words: Iterator[str], times: int) -> None:
    articles = [
        {"id": str(number), "title": f"{one['title']} {number}", "text": _varied(one["text"], words)}
        for number, one in enumerate(map(json.loads, _lines(path) * times))
    ]
    _write(path, list(map(json.dumps, articles)))


def _claims(source: dict[str, str], project: Path, languages: list[str], times: int) -> None:
    for name, key in [(source["file"], "id"), (source["answers"], "claim")]:
        table = read_csv(project / name)
        table = pd.concat([table.assign(**{key: table[key] + f"-{copy}"}) for copy in range(times)])
        for code in table.filter(languages):
            words = _words(code)
            table[code] = [_varied(text, words) for text in table[code]]
        table.to_csv(project / name, index=False, float_format="%g")


def _scores(benchmark: dict[str, Any], project: Path, times: int) -> None:
    """More pairs take more languages. Each copies a measured one, with noise on scores and features."""
    scores, features = (read_csv(project / benchmark[key]) for key in ("data", "pair_features"))
    measured = sorted(set(scores["source"]))
    count = round((times * len(features)) ** 0.5) + 1
    model = dict(zip([*dict.fromkeys(measured + _MORE_LANGUAGES.split())][:count], cycle(measured)))
    pairs = pd.DataFrame(permutations(model, 2), columns=["source", "target"])
    random = np.random.default_rng(0)
    for key, table in [("data", scores), ("pair_features", features)]:
        copied = pairs.replace(model).merge(table, how="left").assign(**pairs)
        noisy = copied.filter(["score", "word_overlap", "lcr_pron", "lcr_verb", "ltq", "esd"])
        copied[noisy.columns] = noisy * random.uniform(0.9, 1, noisy.shape)
        copied.to_csv(project / benchmark[key], index=False)
    benchmark["expect"]["pairs"] = len(pairs)
