"""An adapter's file: its weights in half precision, with the encoder that they fit and how they were made."""

import json
from pathlib import Path
from typing import Any

import safetensors.torch

from absa_utils.app.model.network import Network, Weights
from absa_utils.support.storage import atomic

About = dict[str, Any]


def write_adapter(weights: Weights, about: About, path: Path) -> None:
    halved = {name: weight.half().contiguous() for name, weight in weights.items()}
    with atomic(path) as scratch:
        scratch.write_bytes(safetensors.torch.save(halved, {"about": json.dumps(about)}))


def read_adapter(path: Path) -> tuple[Weights, About]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            about = json.loads(file.metadata()["about"])
    except (safetensors.SafetensorError, KeyError, TypeError) as error:
        raise ValueError(f"{path} is not an adapter of the analyzer, or is damaged.") from error
    return safetensors.torch.load(path.read_bytes()), about


def bare_network(about: About, device: str | None = None, encoder: str | None = None) -> Network:
    """The encoder that an adapter fits, from the hub or from the folder `encoder`."""
    return Network(encoder or about["encoder"], about["rank"], device, about.get("edition", 1))


def load_network(path: Path, device: str | None = None) -> Network:
    """A network that can go on training from this adapter."""
    weights, about = read_adapter(path)
    return bare_network(about, device).trainable(weights)
