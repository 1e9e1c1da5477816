"""Gate one task's scores, and only then publish them."""

import pandas as pd

from colingua.pipeline.datasets import datasets_of
from colingua.pipeline.frames import read_table, write_csv
from colingua.pipeline.gates import transfer
from colingua.pipeline.gates.gate import enforce
from colingua.pipeline.grid_layout import GridLayout
from colingua.transfer.grid import epoch_table, language_table, with_features


def run(task: str) -> None:
    layout = GridLayout(task)
    cells, sources = read_table(layout.cells), layout.sources()
    splits = {
        code: pd.concat([read_table(layout.train(code)), read_table(layout.test(code))])
        for code in layout.languages()
    }
    kinds = {code: one.kind for code, one in datasets_of(task).items()}
    scores, languages = with_features(cells, splits), language_table(cells, splits, kinds, sources)
    enforce(
        f"{task}-grid", [transfer.scores(scores, len(sources) * len(splits)), transfer.sources(languages)]
    )
    write_csv(layout.result(), scores, digits=5)
    write_csv(layout.result("languages"), languages)
    write_csv(layout.result("epochs"), epoch_table(sources))
