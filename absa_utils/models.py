"""Load a pretrained model, and turn text into batches for it."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import torch
import transformers
from huggingface_hub.utils import enable_progress_bars
from tqdm import tqdm

from absa_utils.reviews import Span
from absa_utils.support.checkpoints import REVISIONS, is_folder
from absa_utils.support.precision import precision
from absa_utils.support.speedups import skip_unused_distances

T = TypeVar("T")
Model: TypeAlias = Any  # transformers' Auto classes return a different type for each architecture
Tokenizer: TypeAlias = Any
Batch = dict[str, torch.Tensor]
BATCH_TOKENS = 1024  # per inference batch: larger is no faster on a CPU; a GPU gets 16 times as many


def pick_device(name: str | None = None) -> torch.device:
    """`name`, else ABSA_DEVICE, else the best there is: CUDA, Apple's MPS or the CPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    found = [kind for kind in present if present[kind]]
    found += [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    name = str(name or os.environ.get("ABSA_DEVICE") or found[0])
    if name.removesuffix(":0") not in found:
        raise ValueError(f"The device {name!r} is not available. This machine has: {', '.join(found)}.")
    return torch.device(name)


def mixed_precision(device: torch.device) -> AbstractContextManager:
    """Multiply matrices in the chosen `precision`. The weights and their updates stay in float32."""
    return torch.autocast(device.type, torch.bfloat16) if precision() == "bfloat16" else nullcontext()


def load_config(name: str) -> Any:
    return _from_pretrained(transformers.AutoConfig, name)


def load(
    kind: Any, name: str, device: str | None = None, whole: bool = False, **options: Any
) -> tuple[Model, Tokenizer]:
    """A hub model or a folder as `kind` (such as AutoModelForMaskedLM) in fp32, with its tokenizer.

    Weights that the checkpoint lacks start at random. With `whole`, such a checkpoint is refused.
    """
    place = pick_device(device)
    options["use_kernels"] = False  # on a GPU, transformers would fetch unpinned code from the hub
    model, loaded = _from_pretrained(kind, name, dtype=torch.float32, output_loading_info=True, **options)
    if whole and loaded["missing_keys"]:
        raise ValueError(
            f"{name} lacks the head of a {type(model).__name__} ({min(loaded['missing_keys'])}), "
            "so its answers would be random. Choose a checkpoint that has one."
        )
    skip_unused_distances(model)
    return model.to(place).eval(), load_tokenizer(name)


def load_tokenizer(name: str) -> Tokenizer:
    tokenizer = _from_pretrained(transformers.AutoTokenizer, name)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token  # GPT-2 has none
    tokenizer.padding_side = "right"
    return tokenizer


def _from_pretrained(kind: Any, name: str, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()  # we add and drop heads on purpose
    transformers.logging.disable_progress_bar()  # which also hides downloads, and those we want to see
    if os.environ.get("ABSA_PROGRESS") != "0" and "HF_HUB_DISABLE_PROGRESS_BARS" not in os.environ:
        enable_progress_bars()
    revision = None if is_folder(name) else REVISIONS.get(name)
    return kind.from_pretrained(name, revision=revision, **options)


def plain(text: str, tokenizer: Tokenizer) -> str:
    """Break up anything in a review that the tokenizer would take for a special token, such as [MASK]."""
    for token in _special_tokens(tokenizer):
        text = text.replace(token, f"{token[0]} {token[1:]}")
    return text


@lru_cache(maxsize=4)  # the tokenizer works them out afresh each time, which is slow once per word
def _special_tokens(tokenizer: Tokenizer) -> list[str]:
    return tokenizer.all_special_tokens


def fit_review(text: str, span: Span | None, question: str, tokenizer: Tokenizer, limit: int) -> str:
    """As much of the review as fits beside the question, which is never cut.

    The tail goes first, as in the papers. If the aspect would go with it, keep a window around the aspect.
    """
    room = limit - len(tokenizer(question).input_ids) - 2  # a pair has up to two more separators
    if room < 1:
        raise ValueError(f"This question leaves no room for a review in {limit} tokens: {question[:80]}…")
    if span:
        span = (len(plain(text[: span[0]], tokenizer)), len(plain(text[: span[1]], tokenizer)))
    text = plain(text, tokenizer)
    offsets = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True).offset_mapping
    if len(offsets) <= room:
        return text
    needed = sum(start < span[1] for start, _ in offsets) if span else 0
    last = room if needed <= room else min(needed + room // 2, len(offsets))
    return text[offsets[last - room][0] : offsets[last - 1][1]]


def pad(rows: Sequence[Any], tokenizer: Tokenizer, device: torch.device) -> Batch:
    """Pad to the longest row of this batch, and no further."""
    return dict(tokenizer.pad([dict(row) for row in rows], return_tensors="pt").to(device))


def progress_is_hidden() -> bool:
    return os.environ.get("ABSA_PROGRESS") == "0"


def progress(items: Iterable[T] | None, label: str, **options: Any) -> tqdm:
    """A bar for work that takes over two seconds. ABSA_PROGRESS=0 turns it off."""
    in_notebook = "ipykernel" in sys.modules and "ABSA_PROGRESS" not in os.environ
    stream = sys.stdout if in_notebook else sys.stderr  # Jupyter shows stderr in red
    return tqdm(items, label, file=stream, delay=2, leave=False, disable=progress_is_hidden(), **options)


def in_batches(
    model: Model,
    run: Callable[[list[T]], Iterable[Any]],
    items: Sequence[T],
    lengths: Sequence[int],
    quiet: bool = False,
) -> list[Any]:
    """Run inference on batches of similar length, to pad little. Results come back in the items' order."""
    budget = BATCH_TOKENS * (1 if model.device.type == "cpu" else 16)
    results: list[Any] = [None] * len(items)
    model.eval()
    with torch.no_grad(), mixed_precision(model.device):
        groups = list(by_length(lengths, budget))
        shown = groups if quiet else progress(groups, "Reading", unit="batch")
        for rows in shown:
            for row, result in zip(rows, run([items[row] for row in rows]), strict=True):
                results[row] = result
    return results


def by_length(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Positions, in groups of like length that hold at most `budget` tokens once they are padded."""
    rows: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if rows and (len(rows) + 1) * lengths[row] > budget:
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows
