"""A trained model as a folder: model.json, and the weights that training changed."""

import hashlib
from pathlib import Path
from typing import Literal

import torch
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from colingua.corpora.writing import replacing, write_text
from colingua.errors import InputError
from colingua.finetune.optimizer import trainable

DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"


class Description(BaseModel):
    format: Literal[1] = 1


def save_model(folder: Path, description: Description, model: nn.Module) -> None:
    weights = {name: weight.detach().to("cpu", torch.float32) for name, weight in trainable(model).items()}
    with replacing(folder) as scratch:
        write_text(scratch / DESCRIPTION, description.model_dump_json(indent=2) + "\n")
        save_file(weights, scratch / WEIGHTS)


def read_description[Kind: Description](folder: Path, kind: type[Kind]) -> Kind:
    try:
        return kind.model_validate_json((folder / DESCRIPTION).read_bytes())
    except ValidationError as error:
        raise InputError(f"{folder}: not a model of this kind, or of a later format.") from error


def load_weights(folder: Path, model: nn.Module) -> None:
    try:
        weights = load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise InputError(f"{folder / WEIGHTS}: the file is damaged ({error}).") from error
    if weights.keys() != trainable(model).keys():
        raise InputError(f"{folder}: its weights don't fit its description.")
    model.load_state_dict(weights, strict=False)


def sample_digest(model: nn.Module) -> str:
    """Tells one set of weights from another, at a thousandth of the cost of reading them."""
    sample = torch.cat([weight.detach().flatten()[::997].float().cpu() for weight in model.parameters()])
    return hashlib.sha256(sample.numpy().tobytes()).hexdigest()[:16]
