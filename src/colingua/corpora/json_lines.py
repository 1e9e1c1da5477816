"""One line of a JSON Lines file."""

import json
from typing import Any

from colingua.errors import InputError


def json_fields(line: str, place: str) -> dict[str, Any]:
    """The object's values by their names in lower case. NaN is a missing value."""
    try:
        found = json.loads(line, parse_constant=lambda _: None)
        return {name.casefold(): value for name, value in found.items()}
    except ValueError, AttributeError, RecursionError:
        raise InputError(f"{place}: not one whole JSON object. Write one to a line.") from None
