"""Data Docs that fetch nothing. As they come, opening one loads styles and scripts from CDNs."""

import re
from collections.abc import Collection
from html import escape
from pathlib import Path
from urllib.parse import quote

# The inline scripts and styles need the fetched ones.
_NOT_SELF_CONTAINED = re.compile(r"<(script|style|footer)\b.*?</\1>|<(?:link|img)\b[^>]*>", re.DOTALL)
_STYLE = """<style>
body { font: 15px/1.4 sans-serif; max-width: 60em; margin: 1em auto; padding: 0 1em }
.navbar { height: auto !important }
.breadcrumb { display: flex; gap: 1em; padding: 0; list-style: none }
.sticky, [data-toggle=collapse], .cooltip .top { display: none }
.alert { margin-top: 1em; padding: .3em .6em; background: #eee }
h5, h6 { margin: .3em 0; font-size: 1em }
table { border-collapse: collapse }
th, td { padding: .2em .6em; border-bottom: 1px solid #ddd; text-align: left; vertical-align: top }
.fas { font-style: normal }
.fa-check-circle::before { content: "✓"; color: #0072b2 }
.fa-times::before, .fa-exclamation-triangle::before { content: "✗"; color: #d55e00; font-weight: bold }
</style>"""


def make_self_contained(site: Path, failed: Collection[str]) -> None:
    """`failed` names the tables that broke a rule."""
    for page in site.rglob("*.html"):
        html = _NOT_SELF_CONTAINED.sub("", page.read_text("utf-8"))
        page.write_text(html.replace("</head>", f"{_STYLE}</head>", 1), "utf-8")
    (site / "index.html").write_text(_index(site, failed), "utf-8")


def _index(site: Path, failed: Collection[str]) -> str:
    """Great Expectations' own is drawn by a fetched script."""
    rows = []
    for page in sorted(path.relative_to(site) for path in site.glob("validations/**/*.html")):
        table = page.parts[1]
        link = f'<a href="{quote(page.as_posix())}">{escape(table)}</a>'
        rows.append(f"<tr><td>{link}<td>{'<b>failed</b>' if table in failed else 'passed'}")
    title = escape(f"The {site.name} gate")
    head = f'<!DOCTYPE html><meta charset="UTF-8"><title>{title}</title>{_STYLE}'
    return f"{head}<h1>{title}</h1><table>{''.join(rows)}</table>\n"
