"""Write format_3/ and format_3.json here: a fitted analyzer on a tiny random encoder, and its answers.

They were written with commit 16689e5 on PYTHONPATH. Never renew them.
"""

import json
import string
import tempfile
from contextlib import chdir
from pathlib import Path

import torch
import transformers
from absa_utils.app.adapters import write_adapter
from absa_utils.app.network import Network

import absa_utils

HERE = Path(__file__).resolve().parent
TEXTS = [
    "Lovely screen, dreadful speakers.",
    "The keyboard is a joy. But the battery life fell to three hours, and the fan is loud!",
    "GOOD SCREEN.The USB hub is BAD.<br />Cons:\nFans\n☐ Price",
    "",
    "The trackpad of this laptop ignores my café's charger 🙂",
    "La pantalla es preciosa, pero el teclado hace mucho ruido.",
    "We sat down and we went on. " * 9 + "The fan is loud.",
]
NAMED = ["screen", "Battery life", "price"]
ASKED = ["speakers", "battery life", "price", "screen", "charger", "teclado", "fan"]
WORDS = "the is and a of this we on went sat down screen keyboard battery life fan price good bad loud"


def write_start():
    pieces = [*string.ascii_letters, *(f"##{letter}" for letter in string.ascii_letters), *".,!';:()"]
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces, *WORDS.split()])
    numbered = {word: i for i, word in enumerate(vocabulary)}
    transformers.BertTokenizer(numbered, do_lower_case=False, model_max_length=512).save_pretrained("tiny")
    config = transformers.DebertaV2Config(
        vocab_size=len(vocabulary),
        hidden_size=8,
        intermediate_size=8,
        num_attention_heads=2,
        num_hidden_layers=1,
        relative_attention=True,
        position_biased_input=False,
        position_buckets=64,
        pos_att_type=["p2c", "c2p"],
        initializer_range=0.7,  # so that the answers differ from text to text
    )
    torch.manual_seed(0)
    transformers.DebertaV2Model(config).save_pretrained("tiny")
    weights = Network("tiny", rank=2, device="cpu").adapter()
    weights = {name: 0.2 * torch.randn_like(weight) for name, weight in weights.items()}
    weights["head.weight"] *= 4
    weights["head.bias"][0] = 2  # most words are no aspect
    write_adapter(weights, {"encoder": "tiny", "rank": 2}, Path("start.safetensors"))


def main():
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        write_start()
        analyzer = absa_utils.Analyzer(adapter="start.safetensors", device="cpu")
        analyzer.fit(HERE / "files_1" / "labels.csv").save(HERE / "format_3")
    analyzer = absa_utils.Analyzer.load(HERE / "format_3", device="cpu")
    answers = []
    for method, aspects in [("analyze", None), ("analyze", NAMED), ("classify", ASKED)]:
        rows = getattr(analyzer, method)(TEXTS, aspects).drop(columns="text").to_json(orient="records")
        answers.append({"method": method, "texts": TEXTS, "aspects": aspects, "answer": json.loads(rows)})
    (HERE / "format_3.json").write_text(json.dumps(answers, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
