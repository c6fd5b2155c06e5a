"""Our shortcuts in `transformers`. Each skips work whose result is never read, or is known already."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D  # GPT-2's linear layer


@contextmanager
def skip_padding(model: Any) -> Iterator[None]:
    """For a while, hand each linear layer just the real tokens, and put its answers back in place.

    A batch in random order is about half padding, to which nothing attends. On a GPU that costs little, so
    there nothing changes.
    """
    real: torch.Tensor | None = None  # where the current batch has tokens, if it has any padding

    def note_mask(forward: Callable, *args: Any, **kwargs: Any) -> Any:
        nonlocal real
        mask = kwargs.get("attention_mask")
        if mask is not None and mask.ndim == 4:  # from `attend_to_padding`
            mask = mask[:, 0, 0].isfinite()
        real = None if mask is None or mask.all() else mask.bool()
        return forward(*args, **kwargs)

    def only_real(forward: Callable, states: torch.Tensor) -> torch.Tensor:
        if real is None or states.shape[:-1] != real.shape:
            return forward(states)
        output = forward(states[real])
        return output.new_zeros(*real.shape, output.shape[-1]).index_put_((real,), output)

    body = model.base_model
    linear = [layer for layer in body.modules() if isinstance(layer, torch.nn.Linear | Conv1D)]
    swaps: dict[Any, Callable] = {}
    if model.device.type == "cpu":
        swaps = {body: note_mask, **dict.fromkeys(linear, only_real)}
    for module, swap in swaps.items():
        module.forward = partial(swap, module.forward)
    try:
        yield
    finally:
        for module in swaps:
            del module.forward


def skip_unused_distances(model: torch.nn.Module) -> None:
    """DeBERTa scores tokens against 512 relative distances, though a batch of length L has none above L."""
    for module in model.modules():
        if getattr(module, "position_buckets", 0) > 0 and hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(_keep_near_distances, with_kwargs=True)


def _keep_near_distances(attention: Any, args: tuple, kwargs: dict[str, Any]) -> tuple[tuple, dict[str, Any]]:
    table = kwargs["rel_embeddings"]  # (2 x buckets, features), with distance 0 in the middle
    middle = attention.position_buckets
    attention.pos_ebd_size = reach = min(args[0].shape[1], middle)
    return args, {**kwargs, "rel_embeddings": table[middle - reach : middle + reach]}


def attend_to_padding(model: Any, batch: dict, length: int) -> dict:
    """A batch that behaves as if each row were padded to `length` tokens, with no attention mask.

    RoBERTa gives all padding one id and one position, so k padding tokens have the same vectors. Attending
    to them equals attending to one whose score has log k added. In training this is an approximation, as
    each of the k would draw its own dropout. Other models number their padding, and get all of it.
    """
    width = batch["input_ids"].shape[1]
    alike = model.config.model_type == "roberta"
    extra = max(length - width, 0)
    if alike:
        extra = min(extra, 1)
    fillers = {"input_ids": model.config.pad_token_id}
    wider = {
        name: torch.nn.functional.pad(rows, (0, extra), value=fillers.get(name, 0))
        for name, rows in batch.items()
    }
    real = wider.pop("attention_mask")
    if not alike:
        return wider
    tokens = real.sum(dim=1, keepdim=True)
    first_padding = torch.arange(width + extra, device=real.device) == tokens
    copies = torch.where(first_padding, (length - tokens).clamp(min=0), real)  # what each position stands for
    added = copies.float().log()  # 0 for a token, log k for the first padding, and -inf for the rest
    return {**wider, "attention_mask": added[:, None, None, :].repeat(1, 1, width + extra, 1)}


def word_logits(
    model: Any, batch: dict, where: Any, words: Sequence[int] | None = None, padded_to: int | None = None
) -> torch.Tensor:
    """`model(**batch).logits[where][:, words]`, without computing the logits that this throws away.

    The output layer multiplies every position by the whole vocabulary, which is a third of RoBERTa's
    work. For this one call we swap it for one that multiplies only the positions and words we read.
    With `padded_to`, the model attends to padding up to that length.
    """
    width = batch["input_ids"].shape[1]
    if padded_to:
        batch = attend_to_padding(model, batch, padded_to)
    output = model.get_output_embeddings()
    weight, bias = output.weight, output.bias
    if words is not None:
        weight = weight[list(words)]
        bias = None if bias is None else bias[list(words)]

    def read(hidden: torch.Tensor) -> torch.Tensor:
        with torch.autocast(hidden.device.type, enabled=False):  # in half precision, close logits would tie
            return torch.nn.functional.linear(hidden[:, :width][where].float(), weight, bias)

    output.forward = read
    try:
        return model(**batch).logits
    finally:
        del output.forward
