"""Names that also become file names, stage names and parameter keys."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from colingua.languages.codes import resolve

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9+_-]*$")]
Language = Annotated[str, AfterValidator(resolve)]
