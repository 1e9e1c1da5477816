"""The settings of a grid, whose type depends on its task."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from colingua.corpora.settings import Settings
from colingua.finetune.encoder_settings import EncoderSettings, EncoderTraining
from colingua.finetune.parser_settings import ParserSettings, ParserTraining
from colingua.finetune.settings import HardwareSettings
from colingua.languages.fields import ByCode
from colingua.transfer.files import DataFiles, Sampling


class _Plan(Settings):
    languages: ByCode[DataFiles] = Field(min_length=1)
    sampling: Sampling = Sampling()
    hardware: HardwareSettings = HardwareSettings()
    seed: NonNegativeInt = 0


class SentimentPlan(_Plan):
    task: Literal["sentiment"]
    model: EncoderSettings = EncoderSettings()
    training: EncoderTraining = EncoderTraining()


class ParsingPlan(_Plan):
    task: Literal["parsing"]
    model: ParserSettings = ParserSettings()
    training: ParserTraining = ParserTraining()


PLANS: dict[str, type[SentimentPlan | ParsingPlan]] = {"sentiment": SentimentPlan, "parsing": ParsingPlan}
