"""Score the cells of one grid that are new. The folder outlives a run, and so keeps the others."""

from colingua.finetune.hardware import Hardware
from colingua.finetune.settings import HardwareSettings
from colingua.pipeline.frames import read_table, write_table
from colingua.pipeline.grid_layout import GridLayout
from colingua.pipeline.params import own
from colingua.pipeline.resume import code_digest
from colingua.transfer.cells import score_cells
from colingua.transfer.task import task_named


def run(name: str) -> None:
    layout = GridLayout(name)
    tests = {code: read_table(layout.test(code)) for code in layout.languages()}
    hardware = Hardware.choose(own("grids", HardwareSettings, name, "hardware"))
    store = layout.cells.parent / code_digest("score", name)
    cells = score_cells(task_named(name), layout.sources(), tests, hardware, store)
    write_table(layout.cells, cells)
    for outdated in set(store.parent.glob("*/*")) - {store / file for file in cells["file"]}:
        outdated.unlink()
