"""Generated input for each command and its function. A case writes its files into the working folder."""

import json
import sys
from collections.abc import Callable
from functools import cache
from itertools import cycle, product
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import numpy as np
import pandas as pd
from zipf_corpus import write_corpus

import colingua
from colingua.languages.catalogue import entry, variety_of
from colingua.languages.codes import all_codes

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
GROUPS = ["eng", "zho", "jpn"]


class Job(NamedTuple):
    size: str
    command: str
    function: str = ""
    call: Callable[[], object] | None = None


def _job(size: str, command: str, function: str, *arguments: object, **options: object) -> Job:
    return Job(size, command, function, lambda: getattr(colingua, function)(*arguments, **options))


def rank(scale: int) -> Job:
    names = _languages(20 * scale)
    command = f"rank tur --task ner --candidates {','.join(names)}"
    return _job(f"{len(names)} candidates", command, "rank", "tur", "ner", candidates=names)


def rank_plot(scale: int) -> Job:
    top, ranked = 10 * scale, rank(scale)
    result = cache(ranked.call)
    command = f"{ranked.command} --top {top} --plot"
    return Job(
        f"{top} sources", command, "plot_ranking", lambda: colingua.plot_ranking(result(), "a.png", top=top)
    )


def fit(scale: int) -> Job:
    return _job(_write_scores(scale), "fit scores.csv", "fit", "scores.csv")


def evaluate(scale: int) -> Job:
    return _job(_write_scores(scale), "evaluate scores.csv", "evaluate", "scores.csv")


def init(scale: int) -> Job:
    command = "init study --scores scores.csv"
    return Job(
        _write_scores(scale), command, "init", lambda: colingua.init(mkdtemp(dir="."), scores="scores.csv")
    )


def score(scale: int) -> Job:
    return _job(f"{len(_write_claims(20 * scale))} claims", "score claims.csv", "score", "claims.csv")


def score_html(scale: int) -> Job:
    scored = score(scale)
    scores, command = cache(scored.call), f"{scored.command} --html a.html"
    return Job(
        scored.size, command, "write_claim_page", lambda: colingua.write_claim_page(scores(), "a.html")
    )


def score_corpus(scale: int) -> Job:
    """The corpus grows, and the claims don't."""
    _write_claims(10)
    Path("eng.txt").write_text("\n".join(lines := _sentences(20_000 * scale)))
    command = "score claims.csv --corpus eng=eng.txt"
    return _job(f"{len(lines):,} sentences", command, "score", "claims.csv", corpus={"eng": "eng.txt"})


def calibrate(scale: int) -> Job:
    claims = _write_claims(40 * scale)
    shares = claims.set_index("id")[[f"{group}_percent" for group in GROUPS]].set_axis(GROUPS, axis=1) / 100
    shares = (shares + np.random.default_rng(0).normal(0, 0.08, shares.shape)).clip(0, 1).round(2)
    shares.rename_axis(index="claim", columns="group").stack().rename("share").to_csv("shares.csv")
    command = "calibrate claims.csv shares.csv --force"
    return _job(f"{len(claims)} claims", command, "calibrate", "claims.csv", "shares.csv")


def ratings(scale: int) -> Job:
    """Each rater returns a sheet of 128 claims."""
    claims, random = _write_claims(128), np.random.default_rng(0)
    Path("sheets").mkdir()
    for group, rater in product(GROUPS, range(10 * scale)):
        agrees = random.uniform(0, 100, len(claims)) < claims[f"{group}_percent"]
        sheet = claims[["id", "eng"]].assign(group=group, rater=rater, rating=agrees.astype(int))
        sheet.to_csv(f"sheets/{group}-{rater}.csv", index=False)
    return _job(
        f"{30 * scale} sheets", "ratings claims.csv sheets", "analyze_ratings", "claims.csv", "sheets"
    )


def mine(scale: int) -> Job:
    """One post in a hundred ends in an opinion."""
    count, opinions = 200_000 * scale, cycle(_write_claims(5_000)["eng"])
    with Path("dump.jsonl").open("w") as dump:
        for number, text in zip(range(count), cycle(_sentences(50_000))):
            body = text if number % 100 else f"{text} IMO, {next(opinions)}"
            print(json.dumps({"id": number, "subreddit": "all", "body": body}), file=dump)
    return _job(f"{count:,} posts", "mine dump.jsonl", "mine_claims", "dump.jsonl")


def features(scale: int) -> Job:
    """The made-up languages' files give every feature a value, and generated text gives the size."""
    from made_up_languages import write_language

    count, languages = 5_000 * scale, {}
    for code in ["eng", "deu", "fra", "spa"]:
        block = languages[code] = write_language(Path(), code)
        for seed, key in enumerate(["corpus", "second_corpus"]):
            with Path(code, block[key]).open("a") as corpus:
                print(*_sentences(count, code, seed), sep="\n", file=corpus)
        Path(code, "more.txt").write_text("\n".join(_sentences(count // 5, code, 2)))
        block["parallel"]["more"] = "more.txt"
    Path("plan.yaml").write_text(json.dumps({"languages": languages}))
    return _job(f"{count:,} sentences", "features plan.yaml", "pair_features", "plan.yaml")


def transfer(scale: int) -> Job:
    from made_up_tasks import reviews

    count, languages = 100 * scale, {code: {"files": f"{code}.csv"} for code in ["eng", "deu"]}
    for seed, block in enumerate(languages.values()):
        reviews(count, seed).to_csv(block["files"], index=False)
    model = {"encoder": "distilbert/distilbert-base-multilingual-cased"}
    Path("plan.yaml").write_text(json.dumps({"task": "sentiment", "languages": languages, "model": model}))
    return _job(f"{count:,} texts", "transfer plan.yaml", "transfer_scores", "plan.yaml")


def _languages(count: int) -> list[str]:
    """Those with the largest Wikipedias."""
    by_size = sorted(sorted(all_codes()), key=lambda code: -(entry(code).articles or 0))
    return list(dict.fromkeys(map(variety_of, by_size[: 2 * count])))[:count]


def _write_scores(scale: int) -> str:
    from made_up import made_up_scores

    languages = _languages({1: 16, 10: 51}[scale])
    table = made_up_scores(languages, languages, signal=5)
    table.to_csv("scores.csv", index=False)
    return f"{len(table):,} pairs"


def _write_claims(count: int) -> pd.DataFrame:
    table = pd.read_csv(ROOT / "data/claims/estimates.csv").sample(count, random_state=0)
    table = table.assign(id=range(1, count + 1), topic=[f"topic {number % 6}" for number in range(count)])
    table[["id", "topic", "eng"]].to_csv("claims.csv", index=False)
    return table


def _sentences(count: int, language: str = "eng", seed: int = 0) -> list[str]:
    lines = write_corpus(Path("generated.txt"), count, language, seed).read_text().splitlines()
    return [line.partition("\t")[2] for line in lines]


_CASES = [rank, rank_plot, fit, evaluate, init, score, score_html, score_corpus, calibrate, ratings, mine]
CASES: dict[str, Callable[[int], Job]] = {"help": lambda _: Job("", "--help")} | {
    case.__name__: case for case in [*_CASES, features, transfer]
}
