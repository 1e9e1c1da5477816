"""Which pretrained encoder to fine-tune, and how much of it."""

from pydantic import Field, NegativeInt, NonNegativeInt, PositiveFloat, PositiveInt

from colingua.corpora.settings import Settings
from colingua.finetune.settings import TrainingSettings


class EncoderSettings(Settings):
    encoder: str = "google-bert/bert-base-multilingual-cased"
    layer: PositiveInt | NegativeInt = -2  # the one that the head reads
    max_length: int = Field(default=128, ge=4)  # word pieces; a longer text is cut
    frozen_layers: NonNegativeInt | None = None  # None: the lowest third
    train_embeddings: bool = False
    lora_rank: NonNegativeInt = 0  # 0: train the layers themselves


class EncoderTraining(TrainingSettings):
    epochs: PositiveInt = 3
    learning_rate: PositiveFloat = 1e-4
