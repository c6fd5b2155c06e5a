"""Compare words and sentences by meaning, with a small sentence encoder."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers

from absa_utils.models import in_batches, load, pad, plain


class Embedder:
    def __init__(self, model: str, device: str | None = None) -> None:
        self.model, self.tokenizer = load(transformers.AutoModel, model, device)

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """One unit vector per text, so that a dot product is a cosine. Meant for a sentence at most."""
        distinct = list(dict.fromkeys(texts))
        encoded = [self.tokenizer(plain(text, self.tokenizer), truncation=True) for text in distinct]
        lengths = [len(row.input_ids) for row in encoded]
        vectors = in_batches(self.model, self._pool, encoded, lengths, quiet=True)
        found = dict(zip(distinct, vectors, strict=True))
        return np.array([found[text] for text in texts]).reshape(len(texts), self.model.config.hidden_size)

    def _pool(self, rows: list[Any]) -> np.ndarray:
        batch = pad(rows, self.tokenizer, self.model.device)
        total = (self.model(**batch).last_hidden_state * batch["attention_mask"][:, :, None]).sum(dim=1)
        return torch.nn.functional.normalize(total.float(), dim=1).cpu().numpy()
