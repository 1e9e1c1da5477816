"""Expectations in plain words. A failed gate quotes the description."""

from collections.abc import Collection, Iterable

import great_expectations.expectations as gxe
from great_expectations.expectations.expectation import Expectation

from colingua.languages.codes import all_codes

Rules = list[Expectation]


def filled(*columns: str) -> Rules:
    schema = gxe.ExpectTableColumnsToMatchSet(
        column_set=list(columns), exact_match=False, description=f"it has the columns {', '.join(columns)}"
    )
    return [
        schema,
        *(
            gxe.ExpectColumnValuesToNotBeNull(column=name, description=f"{name} is never missing")
            for name in columns
        ),
    ]


def rows(exactly: int | None = None) -> Rules:
    description = f"it has {exactly} rows" if exactly else "it is not empty"
    return [
        gxe.ExpectTableRowCountToBeBetween(min_value=exactly or 1, max_value=exactly, description=description)
    ]


def between(column: str, low: float | None, high: float | None, description: str | None = None) -> Rules:
    """A range for the values that are not missing."""
    bounds = [
        f"{word} {bound:g}" for word, bound in [("at least", low), ("at most", high)] if bound is not None
    ]
    description = description or f"{column} is {' and '.join(bounds)}"
    return [
        gxe.ExpectColumnValuesToBeBetween(
            column=column, min_value=low, max_value=high, description=description
        )
    ]


def within(column: str, low: float | None, high: float | None) -> Rules:
    """As `between`, but a column with no values, which would pass any range, fails."""
    has_values = gxe.ExpectColumnUniqueValueCountToBeBetween(
        column=column, min_value=1, description=f"{column} has values"
    )
    return [*between(column, low, high), has_values]


def unique(*columns: str, description: str | None = None) -> Rules:
    description = description or f"no ({', '.join(columns)}) stands twice"
    if len(columns) == 1:
        return [gxe.ExpectColumnValuesToBeUnique(column=columns[0], description=description)]
    return [gxe.ExpectCompoundColumnsToBeUnique(column_list=list(columns), description=description)]


def among(column: str, values: Collection[object], description: str) -> Rules:
    return [gxe.ExpectColumnValuesToBeInSet(column=column, value_set=list(values), description=description)]


def languages(column: str, found: Iterable[str]) -> Rules:
    """Known codes. Only those in use are listed, or Data Docs would print all 8,000."""
    known = sorted(all_codes().intersection(found)) or ["und"]
    return among(column, known, f"{column} is an ISO 639-3 code")


def ordered(smaller: str, larger: str) -> Rules:
    return [
        gxe.ExpectColumnPairValuesAToBeGreaterThanB(
            column_A=larger, column_B=smaller, or_equal=True, description=f"{smaller} is at most {larger}"
        )
    ]
