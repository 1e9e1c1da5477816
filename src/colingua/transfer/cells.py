"""Score each source's model on each target. A cell that is stored already is not scored again."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel
from tqdm import tqdm

from colingua.corpora.writing import write_text
from colingua.finetune.hardware import Hardware
from colingua.metrics.resampled_counts import count_interval
from colingua.transfer.digests import digest_of, digest_of_files
from colingua.transfer.history import MODEL
from colingua.transfer.task import Task


class _Cell(BaseModel):
    format: Literal[1] = 1
    score: float
    score_low: float
    score_high: float
    score_examples: int
    score_top_share: float  # of the predictions, that the commonest label takes


def score_cells(
    task: Task,
    sources: Mapping[str, Path],
    tests: Mapping[str, pd.DataFrame],
    hardware: Hardware,
    store: Path,
) -> pd.DataFrame:
    """`sources` holds the folders of `train_source`. The column `file` names each cell within `store`."""
    test_keys, rows = {target: digest_of(test) for target, test in tests.items()}, []
    shared: dict[str, Any] = {}
    with tqdm(desc="scoring", total=len(sources) * len(tests), unit="cell", delay=2, mininterval=1) as bar:
        for source, folder in sources.items():
            model, model_key = None, digest_of_files(folder / MODEL)
            for target, test in tests.items():
                path = store / f"{model_key}-{test_keys[target]}.json"
                if not path.exists():
                    model = model or task.load(folder / MODEL, hardware, shared)
                    write_text(path, _score(task, model, test).model_dump_json())
                cell = _Cell.model_validate_json(path.read_bytes()).model_dump(exclude={"format"})
                rows.append({"source": source, "target": target, **cell, "file": path.name})
                bar.update()
    return pd.DataFrame(rows)


def _score(task: Task, model: Any, test: pd.DataFrame) -> _Cell:
    counts, labels = task.outcomes(model, test)
    low, high = count_interval(counts, task.measure, seed=0)
    return _Cell(
        score=round(float(task.measure(counts.sum(0))), 2),
        score_low=round(low, 2),
        score_high=round(high, 2),
        score_examples=len(test),
        score_top_share=round(max(Counter(labels).values(), default=0) / max(len(labels), 1), 3),
    )
