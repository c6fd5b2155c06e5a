"""Make training on a CPU faster, with the same results.

A batch of sentences in random order is about half padding. Nothing attends to those positions, yet every
linear layer multiplies them. We hand each layer just the real tokens, and put its answers back in place.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D  # GPT-2's linear layer


@contextmanager
def skip_padding(model: Any) -> Iterator[None]:
    """Swaps the layers' `forward` for a while. On a GPU padding costs little, so nothing changes."""
    real: torch.Tensor | None = None  # where the current batch has tokens, if it has any padding

    def note_mask(forward: Callable, *args: Any, **kwargs: Any) -> Any:
        nonlocal real
        mask = kwargs.get("attention_mask")
        real = None if mask is None or mask.all() else mask.bool()
        return forward(*args, **kwargs)

    def only_real(forward: Callable, states: torch.Tensor) -> torch.Tensor:
        if real is None or states.shape[:-1] != real.shape:
            return forward(states)
        output = forward(states[real])
        return output.new_zeros(*real.shape, output.shape[-1]).index_put_((real,), output)

    body = model.base_model
    linear = [layer for layer in body.modules() if isinstance(layer, torch.nn.Linear | Conv1D)]
    swaps = {body: note_mask, **dict.fromkeys(linear, only_real)} if model.device.type == "cpu" else {}
    for module, swap in swaps.items():
        module.forward = partial(swap, module.forward)
    try:
        yield
    finally:
        for module in swaps:
            del module.forward
