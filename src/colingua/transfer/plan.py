"""The settings of a grid, whose type depends on its task."""

from typing import Any, Literal

from pydantic import Field, NonNegativeInt

from colingua.corpora.settings import Settings
from colingua.finetune.encoder_settings import EncoderSettings, EncoderTraining
from colingua.finetune.parser_settings import ParserSettings, ParserTraining
from colingua.finetune.settings import HardwareSettings
from colingua.languages.fields import ByCode
from colingua.transfer.files import DataFiles, Sampling


class _ParserHardware(HardwareSettings):
    precision: Literal["auto", "bfloat16", "float32", "float64"] = "float32"  # faster, for so small a model


class _Plan(Settings):
    languages: ByCode[DataFiles] = Field(min_length=1)
    sampling: Sampling = Sampling()
    seed: NonNegativeInt = 0


class SentimentPlan(_Plan):
    task: Literal["sentiment"]
    model: EncoderSettings = EncoderSettings()
    training: EncoderTraining = EncoderTraining()
    hardware: HardwareSettings = HardwareSettings()


class ParsingPlan(_Plan):
    task: Literal["parsing"]
    model: ParserSettings = ParserSettings()
    training: ParserTraining = ParserTraining()
    hardware: _ParserHardware = _ParserHardware()


PLANS: dict[str, type[SentimentPlan | ParsingPlan]] = {"sentiment": SentimentPlan, "parsing": ParsingPlan}


def setting_type(task: str, key: str) -> Any:
    return PLANS[task].model_fields[key].annotation
