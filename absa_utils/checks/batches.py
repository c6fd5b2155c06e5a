"""What the lessons need of a tokenizer's batch, for the exercises that return one."""

from typing import Any

from torch import Tensor
from transformers import BatchEncoding

from absa_utils.checks.attempts import Unusable, require


def require_batch(batch: Any, keys: tuple[str, ...]) -> None:
    require(batch, BatchEncoding, "the whole batch, as the tokenizer returns it")
    for key in keys:
        if key not in batch:
            raise Unusable(f"Your batch has no {key}. Return all that the tokenizer returns.")
        require(batch[key], Tensor, 'a tensor: pass return_tensors="pt"', f"Your batch's {key}")
