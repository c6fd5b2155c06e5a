"""The pretrained checkpoints we use, each pinned to a revision of its hub repository."""

import hashlib
import re
from pathlib import Path

from absa_utils.support.storage import sha256

BERT = "google-bert/bert-base-uncased"
GPT2 = "openai-community/gpt2"
ROBERTA = "FacebookAI/roberta-base"
BERT_MNLI = "textattack/bert-base-uncased-MNLI"
SMALL_NLI = "cross-encoder/nli-deberta-v3-xsmall"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_NLI = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
MULTILINGUAL_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DISTILROBERTA = "distilbert/distilroberta-base"
DISTILGPT2 = "distilbert/distilgpt2"
DISTILBERT = "distilbert/distilbert-base-uncased"
FLAN_T5 = "google/flan-t5-base"
TINY_BERT = "google/bert_uncased_L-2_H-128_A-2"

REVISIONS = {
    BERT: "86b5e0934494bd15c9632b12f734a8a67f723594",
    GPT2: "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    ROBERTA: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    SMALL_NLI: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL_NLI: "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    MULTILINGUAL_MINILM: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    DISTILROBERTA: "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    DISTILGPT2: "2290a62682d06624634c1f46a6ad5be0f47f38aa",
    DISTILBERT: "12040accade4e8a0f71eabdb258fecc2e7e948be",
    FLAN_T5: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    TINY_BERT: "30b0a37ccaaa32f332884b96992754e246e48c5f",
}

# This checkpoint's configuration does not name its outputs; the order is from Seoh et al.'s runs.
NLI_LABEL_ORDERS = {BERT_MNLI: ("contradiction", "entailment", "neutral")}


def is_folder(name: str) -> bool:
    """Tell a folder from a hub name. A name that can only be a folder must exist."""
    if Path(name).is_dir():
        return True
    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", name) or ("/" in name and Path(name).parent.is_dir()):
        raise FileNotFoundError(f"The model folder {name} does not exist.")
    return False


def fingerprint(name: str) -> str | None:
    """What identifies a model's weights without loading them: its pinned revision, or its folder's hash."""
    if not is_folder(name):
        return REVISIONS.get(name)
    hashes = [sha256(path) for path in sorted(Path(name).iterdir()) if path.is_file()]
    return hashlib.sha256("".join(hashes).encode()).hexdigest()
