"""How the three features are measured."""

from pydantic import Field, NonNegativeInt, PositiveInt

from colingua.corpora.settings import Settings


class LcrSettings(Settings):
    precision: float = Field(default=0.02, ge=0)
    max_sentences: PositiveInt = 100_000


class LtqSettings(Settings):
    expressions: PositiveInt = 500
    translations: PositiveInt = 5
    induce: bool = True
    discount_chance: bool = True


class EsdSettings(Settings):
    encoder: str | None = None  # for the languages that have no `vectors`
    layer: NonNegativeInt = 0
    pivots: PositiveInt = 6_000
    translations: PositiveInt = 5
    refinements: NonNegativeInt = 5
