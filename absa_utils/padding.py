"""Make training on a CPU faster, with the same results.

A batch of sentences in random order is about half padding. Nothing attends to those positions, yet every
linear layer multiplies them. We hand each layer just the real tokens, and put its answers back in place.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D  # GPT-2's linear layer


@contextmanager
def skip_padding(model: Any) -> Iterator[None]:
    """On a GPU the copying would cost more than it saves, so this leaves a model there as it is."""
    real = torch.ones(0, 0, dtype=torch.bool)  # the current batch's attention mask
    packed = False

    def note_mask(_: Any, args: tuple, kwargs: dict[str, Any]) -> None:
        nonlocal real
        mask = kwargs.get("attention_mask")
        real = torch.ones(0, 0, dtype=torch.bool) if mask is None else mask.bool()

    def pack(_: Any, args: tuple) -> torch.Tensor:
        nonlocal packed
        packed = args[0].shape[:-1] == real.shape and not real.all()
        return args[0][real] if packed else args[0]

    def unpack(_: Any, args: tuple, output: torch.Tensor) -> torch.Tensor:
        if not packed:
            return output
        return output.new_zeros(*real.shape, output.shape[-1]).index_put_((real,), output)

    with ExitStack() as hooks:
        if model.device.type == "cpu":
            hooks.enter_context(model.base_model.register_forward_pre_hook(note_mask, with_kwargs=True))
            for layer in model.base_model.modules():
                if isinstance(layer, torch.nn.Linear | Conv1D):
                    hooks.enter_context(layer.register_forward_pre_hook(pack))
                    hooks.enter_context(layer.register_forward_hook(unpack))
        yield
