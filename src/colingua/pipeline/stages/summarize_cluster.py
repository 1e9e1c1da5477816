"""Gate the claims' scores, and write every table of CLUSTER's results."""

from pathlib import Path

import pandas as pd

from colingua.corpora.settings import read_yaml
from colingua.corpora.writing import replacing
from colingua.perspectives.agreement import human_agreement, topic_correlations
from colingua.perspectives.community import Community
from colingua.perspectives.paraphrase.settings import Paraphrase
from colingua.pipeline.cluster_layout import ClusterLayout
from colingua.pipeline.cluster_tables import community_tables
from colingua.pipeline.frames import read_table, stacked, write_csv
from colingua.pipeline.gates import claims as gate
from colingua.pipeline.gates.gate import enforce
from colingua.pipeline.params import OWN, own
from colingua.pipeline.settings.cluster import ClusterSweep
from colingua.pipeline.settings.judgments import Judgments

_FIRST = ["model", "split", "group", "n", "pearson", "spearman", "accuracy"]
_NAMES = {"random": "random", "lm": "lm", "none": "weak-cluster", "tuned": "cluster-tuned"}


def run() -> None:
    communities = own("communities", dict[str, Community])
    languages, methods = list(communities), _methods(communities)
    scores = read_table(Path("build/claims/scores.parquet"))
    enforce("scores", [gate.scores(scores)])
    people = {path.stem: read_table(path) for path in Path("build/claims/people").glob("*.parquet")}
    shares = people.pop("shares").pivot(index="claim", columns="group", values="share")
    topics = read_table(Path("build/claims/claims.parquet")).set_index("id")["topic"]

    agreement, by_topic, by_claim = {}, {}, {}
    for (method, setting), rows in scores.groupby(["method", "setting"], sort=False):
        name = _model_name(method, setting)
        by_claim[name] = table = rows.pivot(index="claim", columns="language", values="score").loc[
            topics.index
        ]
        found = human_agreement(table, shares, languages)
        used = (dict.fromkeys(methods[code, method] for code in group.split("-")) for group in found["group"])
        agreement[name] = found.assign(split="all", method=["; ".join(names) for names in used])
        by_topic[name] = topic_correlations(table, topics, languages)
    results = stacked(agreement, "model")
    parts = {code: community_tables(code) for code in languages}
    tables = people | {
        name: stacked({code: part[name] for code, part in parts.items() if name in part}, "language")
        for name in set().union(*parts.values())
    }
    for name in tables.keys() & {"filter", "models"}:
        tables[name]["description"] = [
            methods[key] for key in tables[name][["language", "method"]].itertuples(False)
        ]
    if read_yaml(OWN).get("scorers"):  # DVC leaves the tables of removed scorers on disk
        tables |= {path.stem: read_table(path) for path in Path("build/claims/tested").glob("*.parquet")}
        results = pd.concat([tables.pop("agreement"), results], ignore_index=True)
    tables["topics"] = stacked(by_topic, "model")
    tables["claim_scores"] = stacked(
        {name: one.rename_axis("claim").reset_index() for name, one in by_claim.items()}, "model"
    )
    with replacing(Path("results/cluster")) as scratch:
        for name, table in tables.items():
            write_csv(scratch / f"{name}.csv", table, digits=6)
    write_csv(
        Path("results/perspectives.csv"),
        results.reindex(columns=list(dict.fromkeys([*_FIRST, *results]))),
        digits=6,
    )


def _model_name(method: str, setting: str) -> str:
    main = own("perspectives", Judgments, "claims").method
    return _NAMES.get(method) or "cluster" + "-negatives" * (setting == "negatives") + f"-{method}" * (
        method != main
    )


def _methods(communities: dict[str, Community]) -> dict[tuple[str, str], str]:
    """In words, by language and method."""
    paraphrases = own("paraphrases", dict[str, Paraphrase])
    methods: dict[tuple[str, str], str] = {
        (one.language, one.method): one.describe() for one in paraphrases.values()
    }
    for code, sweep in own("cluster_sweeps", dict[str, ClusterSweep]).items():
        best = read_table(ClusterLayout(code) / "sweep/trials.parquet").query("best").iloc[0]
        methods[code, "tuned"] = (
            f"the best of {sweep.trials} trials on {best['pairs']} pairs: setting {best['setting']}, "
            f"with {methods[code, sweep.method]}"
        )
    for code, community in communities.items():
        methods[code, "random"], methods[code, "none"] = "uniform draws", "no paraphrasing"
        methods[code, "lm"] = community.language_model.describe()
    return methods
