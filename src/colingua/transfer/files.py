"""What a user has of one task in one language, and how much of it to use."""

import re
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from colingua.corpora.settings import Paths, Settings
from colingua.languages.fields import Language

Label = str | int | float | bool


class DataFiles(Settings):
    """Paths are relative to `folder`."""

    folder: Path = Path()
    files: Paths = Field(default_factory=list)  # to be split
    train: Paths = Field(default_factory=list)
    dev: Paths = Field(default_factory=list)
    test: Paths = Field(default_factory=list)
    drop_overlap: bool = False
    kind: str = ""  # such as "tweets", for the results
    encoding: str = "utf-8"
    format: Literal["table", "jsonl", "semeval", "acos"] | None = None  # None: by the file's suffix
    pattern: re.Pattern[str] | None = None
    sheet: str | None = None
    text_column: str = "text"
    label_column: str = "label"
    labels: dict[str, list[Label]] | None = Field(default=None, min_length=2)
    ignore: list[Label] = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if bool(self.files) == bool(self.test) or (self.files and (self.train or self.dev)):
            raise ValueError("give either `files` to be split, or `test` with or without `train` and `dev`")
        if self.dev and not self.train:
            raise ValueError("`dev` needs `train`")
        if self.pattern and not {"text", "label"} <= self.pattern.groupindex.keys():
            raise ValueError("the pattern needs the groups (?P<text>…) and (?P<label>…)")
        return self

    def by_split(self) -> list[tuple[str, Path]]:
        names = ("test", "dev", "train", "files")
        return [(name, self.folder / path) for name in names for path in getattr(self, name)]


class Sampling(Settings):
    """The most examples of each split. None: no limit."""

    train: PositiveInt | None = None
    dev: PositiveInt | None = None
    test: PositiveInt | None = None
    like: Language | None = None  # every training set gets this language's size and balance of classes
