"""Make DeBERTa faster on short texts, with the same results.

Each of its layers scores every token against all 512 relative distances, though a batch of length L
only contains distances below L. We hand each layer just the rows for those.
"""

from typing import Any

import torch


def skip_unused_distances(model: torch.nn.Module) -> None:
    for module in model.modules():
        if getattr(module, "position_buckets", 0) > 0 and hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(_keep_near_distances, with_kwargs=True)


def _keep_near_distances(attention: Any, args: tuple, kwargs: dict[str, Any]) -> tuple[tuple, dict[str, Any]]:
    table = kwargs["rel_embeddings"]  # (2 x buckets, features), with distance 0 in the middle
    middle = attention.position_buckets
    attention.pos_ebd_size = reach = min(args[0].shape[1], middle)
    return args, {**kwargs, "rel_embeddings": table[middle - reach : middle + reach]}
