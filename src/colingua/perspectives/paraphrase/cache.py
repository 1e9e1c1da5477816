"""Rewritten sentences, kept as each block is done, so that a killed run repeats nothing."""

import json
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm


def cached[Item: Hashable](
    rewrite: Callable[[list[Item]], list[str]],
    items: Sequence[Item],
    name: str,
    store: Path,
    block: int = 256,
) -> list[str]:
    """`name` says all that decides the result. Items of like length share a block, which saves padding."""
    store.parent.mkdir(parents=True, exist_ok=True)
    keys = {item: json.dumps(item) for item in items}
    with closing(sqlite3.connect(store, timeout=600)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS format_1 (name, item, result, PRIMARY KEY (name, item))")
        done = dict(database.execute("SELECT item, result FROM format_1 WHERE name = ?", [name]))
        missing = sorted(
            (item for item in keys if keys[item] not in done), key=lambda item: (-len(keys[item]), keys[item])
        )
        with tqdm(desc=name[:60], total=len(missing), unit="sentence", delay=2, mininterval=5) as bar:
            for start in range(0, len(missing), block):
                part = missing[start : start + block]
                results = {keys[item]: result for item, result in zip(part, rewrite(part), strict=True)}
                with database:
                    rows = [(name, *row) for row in results.items()]
                    database.executemany("INSERT OR REPLACE INTO format_1 VALUES (?, ?, ?)", rows)
                done |= results
                bar.update(len(part))
    return [done[keys[item]] for item in items]
