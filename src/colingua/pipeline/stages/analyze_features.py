"""The analyses in section 3 of Sun et al. (2021), each figure beside the paper's."""

from pathlib import Path

from colingua.features import section3
from colingua.features.per_language.settings import LtqSettings
from colingua.pipeline.areas import areas
from colingua.pipeline.frames import read_csv, write_csv
from colingua.pipeline.languages import prepared_languages
from colingua.pipeline.params import project_root, shared


def run() -> None:
    pairs, by_language = (read_csv(Path("results", name)) for name in ("pair_features.csv", "languages.csv"))
    languages = prepared_languages(by_language["language"])
    edges = section3.networks(pairs, areas())
    found = (
        section3.within_area(edges)
        | section3.against_geography(pairs)
        | section3.against_idioms(pairs, languages, shared("ltq", LtqSettings))
    )
    figures = section3.figure_table(found)
    paper = read_csv(project_root() / "data/paper/sun-2021-analyses.csv").set_index("figure")["paper"]
    for_any_language = figures["figure"].str.replace(r"^(\w+_idioms)\.\w+", r"\1", regex=True)
    figures = figures.assign(paper=for_any_language.map(paper))
    write_csv(Path("results/analyses/figures.csv"), figures)
    write_csv(Path("results/analyses/networks.csv"), edges)
    write_csv(Path("results/analyses/emotion_neighbours.csv"), section3.emotion_neighbours(languages))
