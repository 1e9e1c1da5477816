"""`colingua.analyze_ratings`: agreement within and between groups of raters (Tian et al., Tables 4 and 5)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from colingua.errors import InputError
from colingua.perspectives.agreement import group_correlations
from colingua.perspectives.claims import attention_checks, languages_in, read_rated_claims
from colingua.perspectives.ratings import attentive, rated_shares, rater_agreement, read_ratings


@dataclass(frozen=True)
class RatingStudy:
    within: pd.DataFrame
    between: pd.DataFrame
    shares: pd.DataFrame
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """With None for a missing value."""
        tables = {"within": self.within, "between": self.between, "shares": self.shares}
        return {
            name: table.astype(object).where(table.notna(), None).to_dict("records")
            for name, table in tables.items()
        } | {"notes": self.notes}


def analyze_ratings(
    claims: str | Path,
    ratings: str | Path,
    *,
    seed: int = 0,
    sheet: str | None = None,
    claims_sheet: str | None = None,
    encoding: str = "utf-8",
) -> RatingStudy:
    """Drop the raters who fail an attention check, and measure how far the others agree."""
    if seed < 0:
        raise InputError(f"The seed is {seed}, but can't be negative.")
    table = read_rated_claims(Path(claims), claims_sheet, encoding)
    everyone = read_ratings(Path(ratings), table, sheet=sheet, encoding=encoding)
    kept = attentive(everyone, table)
    if kept.empty:
        raise InputError(f"{ratings}: no claim was rated by anyone who passed the attention checks.")
    rated = set(everyone["group"])
    groups = [code for code in dict.fromkeys([*languages_in(table), *sorted(rated)]) if code in rated]
    within = rater_agreement(kept, seed).sort_values("group", key=lambda codes: codes.map(groups.index))
    shares = rated_shares(kept)
    return RatingStudy(
        within.reset_index(drop=True),
        group_correlations(shares, groups),
        shares,
        _notes(everyone, kept, table),
    )


def _notes(everyone: pd.DataFrame, kept: pd.DataFrame, claims: pd.DataFrame) -> list[str]:
    if not (checks := attention_checks(claims)):
        return ["The claims have no attention checks, so every rater counts."]
    is_check = everyone["claim"].isin(list(checks))
    raters, passed, checked = (
        set(zip(rows["group"], rows["rater"], strict=True))
        for rows in (everyone[~is_check], kept, everyone[is_check])
    )
    findings = {
        "Dropped for a failed attention check": raters - passed,
        "Kept, but answered no attention check": passed - checked,
    }
    return [
        f"{finding}: {', '.join(f'{rater} ({group})' for group, rater in sorted(found))}."
        for finding, found in findings.items()
        if found
    ]
