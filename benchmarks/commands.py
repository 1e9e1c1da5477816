"""`python benchmarks/commands.py [CASE …]`: time each command and function at two sizes."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from command_cases import CASES
from timing import best_of
from watch import cost_of

RESULTS = Path(__file__).with_suffix(".csv")
_QUICK = 2  # seconds, under which the best of three runs counts


def measure(case: str) -> Iterator[dict[str, object]]:
    for scale in [1] if case == "help" else [1, 10]:
        with TemporaryDirectory() as folder, chdir(folder):
            job = CASES[case](scale)
            cost = cost_of("colingua", *job.command.split())
            if cost.seconds < _QUICK and case != "init":  # which refuses to write a project twice
                cost = min(cost, *(cost_of("colingua", *job.command.split()) for _ in range(2)))
            row = {"case": case, "scale": scale, "size": job.size, **cost._asdict(), "function": job.function}
            if job.call:
                if scale == 1 or case in ("rank_plot", "score_html"):
                    job.call()  # imports, models, and the result that is to be drawn
                row["function_seconds"] = best_of(job.call, 1)
            yield row


def main(cases: Sequence[str]) -> None:
    if unknown := set(cases) - set(CASES):
        raise SystemExit(f"There is no case {min(unknown)}. The cases are: {' '.join(CASES)}")
    for case in cases or CASES:
        rows = pd.DataFrame(measure(case)).round(2)
        print(rows.to_string(index=False), flush=True)
        earlier = [pd.read_csv(RESULTS)] if RESULTS.exists() else []
        results = pd.concat([*earlier, rows]).drop_duplicates(["case", "scale"], keep="last")
        results.sort_values(["case", "scale"]).to_csv(RESULTS, index=False)


if __name__ == "__main__":
    main(sys.argv[1:])
