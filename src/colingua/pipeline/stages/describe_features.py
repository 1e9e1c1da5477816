"""Describe an MLflow run for each language and one for the analyses, and the report's section on them."""

import shutil
from pathlib import Path

import pandas as pd

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import write_text
from colingua.features.per_language.settings import EsdSettings, LcrSettings, LtqSettings
from colingua.pipeline.areas import areas
from colingua.pipeline.demonstration import caveat, caveat_tags
from colingua.pipeline.frames import read_csv
from colingua.pipeline.languages import prepared_languages
from colingua.pipeline.params import own, shared
from colingua.pipeline.records import ARTIFACTS, RUNS, Record
from colingua.report.features import feature_pictures, feature_tables
from colingua.report.figures import png
from colingua.report.page import render_section

_RESULTS = Path("results")


def run() -> None:
    tables = [
        _RESULTS / "pair_features.csv",
        _RESULTS / "languages.csv",
        *(_RESULTS / f"analyses/{name}.csv" for name in ("emotion_neighbours", "networks")),
        *(_RESULTS / f"analyses/{name}.csv" for name in [*own("compare_with", list[str]), "figures"]),
    ]
    pairs, languages, neighbours, edges, *findings_by_file = map(read_csv, tables)
    figures = pd.concat(findings_by_file, ignore_index=True)
    prepared = prepared_languages(languages["language"])
    pictures = feature_pictures(pairs, languages, edges, areas())
    best = {
        one.language: words.head(8).list.join(" ").to_list()
        for one in prepared
        if (words := one.expressions()) is not None
    }
    findings, *details = feature_tables(languages, figures, neighbours, best)
    write_text(
        Path("build/sections/features.html"),
        render_section("features", [findings, *pictures.values(), *details], caveat()),
    )

    kinds = {
        "lcr": shared("lcr", LcrSettings),
        "ltq": shared("ltq", LtqSettings),
        "esd": shared("esd", EsdSettings),
    }
    settings = {f"{kind}.{name}": str(value) for kind, values in kinds.items() for name, value in values}
    settings |= {f"esd.{name}": str(value) for name, value in own("measure", dict, "features").items()}
    for one, (_, row) in zip(prepared, languages.iterrows(), strict=True):
        Record(
            name=one.language,
            view="languages",
            columns=["ptr", "vtr", "tagger_accuracy", "expressions", "tagger"],
            params={"language": one.language, "tagger": row["tagger"], **settings},
            metrics=pd.to_numeric(row.drop("language"), errors="coerce").dropna().to_dict(),
            data={f"{one.language}-words": one.words_digest},
            tags=caveat_tags(),
        ).save(RUNS / "features" / one.language)

    folder = RUNS / "features" / "analyses"
    values = figures.set_index("figure")
    metrics = {
        figure + suffix: value
        for suffix in ("", "_low", "_high")
        for figure, value in values[f"value{suffix}"].dropna().items()
    }
    Record(
        name="analyses",
        view="features",
        columns=["agreement.ptr", "agreement.ltq", "agreement.esd", "within_area.esd", "esd.encoder"],
        params={"languages": len(languages), **settings},
        metrics=metrics,
        data={"pair_features": file_digest(tables[0])},
        tags=caveat_tags(),
    ).save(folder)
    (folder / ARTIFACTS).mkdir()
    for table in tables:
        shutil.copy(table, folder / ARTIFACTS)
    for name, picture in pictures.items():
        (folder / ARTIFACTS / f"{name}.png").write_bytes(png(picture.figure))
