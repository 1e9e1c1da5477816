"""Run expectations on tables, write Data Docs, and stop the pipeline on a failure."""

import shutil
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.expectations.expectation import Expectation

from colingua.errors import InputError
from colingua.pipeline.gates.data_docs import make_self_contained

DATA_DOCS = Path("build/data_docs")
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 5, 5


class GateError(InputError):
    """A table broke a rule."""


class Check(NamedTuple):
    name: str
    table: pd.DataFrame
    rules: Sequence[Expectation]


def enforce(gate: str, checks: Sequence[Check]) -> None:
    site = DATA_DOCS / gate
    shutil.rmtree(site, ignore_errors=True)
    context = _context(site)
    source = context.data_sources.add_pandas(gate)
    faults, failed = [], set()
    for name, table, rules in checks:
        table = table.reset_index(drop=True)
        validation = gx.ValidationDefinition(
            name=name,
            data=source.add_dataframe_asset(name).add_batch_definition_whole_dataframe("all"),
            suite=context.suites.add(gx.ExpectationSuite(name, expectations=[rule.copy() for rule in rules])),
        )
        outcome = context.validation_definitions.add(validation).run(
            batch_parameters={"dataframe": _escaped(table)},
            result_format="SUMMARY",
            run_id=gx.RunIdentifier(gate),
        )
        faults += [_describe(name, table, result) for result in outcome.results if not result.success]
        if not outcome.success:
            failed.add(name)
    context.build_data_docs()
    make_self_contained(site, failed)
    if faults:
        raise GateError(
            "\n".join([f"the {gate} gate failed.", *faults, f"Data Docs: {site.resolve()}/index.html"])
        )


def _context(site: Path) -> Any:
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    context.variables.data_docs_sites = {
        "gate": {
            "class_name": "SiteBuilder",
            "show_how_to_buttons": False,
            "store_backend": {
                "class_name": "TupleFilesystemStoreBackend",
                "base_directory": str(site.resolve()),
            },
            "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
        }
    }
    return context


def _escaped(table: pd.DataFrame) -> pd.DataFrame:
    """Data Docs put offending values into their pages as they are."""
    return table.assign(
        **{name: table[name].map(escape, na_action="ignore") for name in table.select_dtypes("str")}
    )


def _describe(name: str, table: pd.DataFrame, result: Any) -> str:
    rule = result.expectation_config
    columns = rule.kwargs.get("column_list") or [rule.kwargs.get("column")]
    heading = f"Table {name} breaks the rule: {rule.description}"
    if rows := result.result.get("partial_unexpected_index_list"):
        shown = dict.fromkeys([*table.columns[:_SAMPLE_COLUMNS], *filter(None, columns)])
        sample = table.loc[rows[:_SAMPLE_ROWS], list(shown)].to_string(index=False)
        return f"{heading} ({result.result['unexpected_count']} rows), such as:\n{sample}"
    found = result.result.get("observed_value", "no such column, or values of another type")
    return f"{heading}. Found: {str(found)[:300]}."
