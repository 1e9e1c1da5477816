"""The pull-request check's findings, as Markdown."""

import html
from dataclasses import dataclass, field
from typing import Any

_MAX_ROWS = 80  # GitHub refuses a comment of more than 65,536 characters


@dataclass
class Findings:
    base: str
    failures: list[str] = field(default_factory=list)
    rerun: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    metrics: list[tuple[str, str, Any, Any, bool]] = field(default_factory=list)  # last: whether it regressed
    params: list[tuple[str, str, Any, Any]] = field(default_factory=list)


def as_markdown(findings: Findings) -> str:
    lines = [f"## Pipeline check: {'failed' if findings.failures else 'passed'}"]
    if findings.failures:
        lines += ["", "<pre>" + html.escape("\n".join(findings.failures)[:8000], quote=False) + "</pre>"]
    metrics = [
        (path, measure, old, new, "regressed" if regressed else "")
        for path, measure, old, new, regressed in sorted(findings.metrics, key=lambda row: not row[-1])
    ]
    lines += _table("Metrics", ["file", "measure", "base", "now", ""], metrics)
    lines += _table("Parameters", ["file", "key", "base", "now"], findings.params)
    if findings.stale:
        lines += _table("Stale, and too heavy to rerun here", ["stage"], [(name,) for name in findings.stale])
        lines += [
            "",
            "Results below these stages rest on their old outputs. Run them with `./run`, and commit.",
        ]
    lines += _table("Rerun", ["stage"], [(name,) for name in findings.rerun])
    return "\n".join(lines) + "\n"


def _table(title: str, headings: list[str], rows: list[Any]) -> list[str]:
    if not rows:
        return ["", f"### {title}", "", "No change."]
    body = [f"| {' | '.join(map(_cell, row))} |" for row in rows[:_MAX_ROWS]]
    more = ["", f"… and {len(rows) - _MAX_ROWS} more."] if len(rows) > _MAX_ROWS else []
    return [
        "",
        f"### {title}",
        "",
        f"| {' | '.join(headings)} |",
        "|" + " --- |" * len(headings),
        *body,
        *more,
    ]


def _cell(value: object) -> str:
    """A code span, in which a contributor's text can't become a link, a mention or another cell."""
    text = " ".join(str("–" if value is None else value).replace("`", "'").replace("|", "\\|").split())
    return f"`{text[:120]}`" if text else ""
