"""Models that are small enough to check an exercise in an instant."""

from typing import Any

import torch

from absa_utils.models import Model


def toy(kind: Any, vocabulary: int, **options: Any) -> Model:
    """A model such as BertForMaskedLM, with one narrow layer and the same random weights every time."""
    config = kind.config_class(
        vocab_size=vocabulary,
        hidden_size=8,
        intermediate_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        initializer_range=0.5,  # large weights, so that different inputs give clearly different logits
        **options,
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        model = kind(config)
    model.name_or_path = "toy size, with random weights"
    return model.eval()
