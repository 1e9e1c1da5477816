"""A measured value with its interval and coverage, or the reason why there is none."""

from dataclasses import dataclass, field
from math import nan

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    value: float = nan
    low: float = nan
    high: float = nan
    coverage: dict[str, int] = field(default_factory=dict)  # such as {"sentences": 1997}
    reason: str = ""  # set exactly when the value is missing

    def columns(self, name: str) -> dict[str, object]:
        details = {"low": self.low, "high": self.high, "reason": self.reason, **self.coverage}
        return {name: self.value} | {f"{name}_{detail}": value for detail, value in details.items()}
