"""Each patch on `transformers` gives the plain model's output, and really skips the work."""

import copy

import pytest
import torch
import transformers

from absa_utils.support.speedups import attend_to_padding, skip_padding, skip_unused_distances, word_logits

SIZE = {"vocab_size": 50, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
RELATIVE = {"relative_attention": True, "position_buckets": 16, "pos_att_type": ["p2c", "c2p"]}
KINDS = {
    "bert": (transformers.AutoModelForMaskedLM, {}),
    "roberta": (transformers.AutoModelForMaskedLM, {}),
    "gpt2": (transformers.AutoModelForCausalLM, {"bos_token_id": 0, "eos_token_id": 0}),
    "deberta-v2": (transformers.AutoModelForTokenClassification, {**RELATIVE, "share_att_key": True}),
}


def tiny(name):
    """Large random weights and biases, so that whatever a patch got wrong shows in the output."""
    torch.manual_seed(0)
    kind, options = KINDS[name]
    model = kind.from_config(transformers.AutoConfig.for_model(name, **SIZE, **options))
    for weight in model.parameters():
        torch.nn.init.normal_(weight, std=0.5)
    return model.eval()


def padded(length):
    mask = torch.arange(length) < torch.tensor([[length], [length // 2]])
    return {"input_ids": torch.randint(3, 50, (2, length)), "attention_mask": mask.long()}, mask


def with_gradients(logits, model):
    return logits, torch.autograd.grad(logits.sin().mean(), list(model.parameters()), materialize_grads=True)


def assert_close(found, expected):
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("name", KINDS)
def test_skipping_the_padding_changes_neither_the_logits_nor_the_gradients(name):
    model, (batch, real) = tiny(name).train(), padded(9)
    first, outputs = next(m for m in model.modules() if type(m).__name__ in ("Linear", "Conv1D")), []
    first.register_forward_hook(lambda _, args, output: outputs.append(output))

    def run():
        torch.manual_seed(0)  # the same dropout
        outputs.clear()
        return with_gradients(model(**batch).logits[real], model)

    with skip_padding(model):
        found = run()
    assert not outputs[0][~real].any()
    assert_close(found, run())
    assert outputs[0][~real].all()  # the patch is gone


@pytest.mark.parametrize("length", [2, 8, 9, 12, 16, 17, 60])  # around the exact distances, and the buckets
def test_skipping_unused_distances_changes_neither_the_logits_nor_the_gradients(length):
    plain, (batch, _) = tiny("deberta-v2"), padded(length)
    patched, rows = copy.deepcopy(plain), []
    skip_unused_distances(patched)
    patched(**padded(5)[0])  # an earlier batch leaves no trace
    query = patched.deberta.encoder.layer[0].attention.self.query_proj
    query.register_forward_pre_hook(lambda _, args: rows.append(args[0].shape[1]))
    assert_close(*(with_gradients(model(**batch).logits, model) for model in (patched, plain)))
    assert rows == [length, 2 * min(length, 16)]  # the tokens, then the distances


@pytest.mark.parametrize("length", [9, 10, 40])
@pytest.mark.parametrize("name", ["roberta", "bert"])
def test_one_weighted_padding_token_gives_the_logits_of_real_padding(name, length):
    model, (batch, real) = tiny(name), padded(9)
    batch["input_ids"][~real] = model.config.pad_token_id
    extra = (0, length - 9)
    whole = torch.nn.functional.pad(batch["input_ids"], extra, value=model.config.pad_token_id)
    expected = with_gradients(model(input_ids=whole).logits[:, :9][real], model)  # with no attention mask
    assert_close(with_gradients(word_logits(model, batch, real, padded_to=length), model), expected)
    with skip_padding(model):
        assert_close(with_gradients(word_logits(model, batch, real, padded_to=length), model), expected)
    assert (word_logits(model, batch, real) - expected[0]).abs().max() > 0.01  # masking it is another thing
    width = attend_to_padding(model, batch, length)["input_ids"].shape[1]
    assert width == (min(length, 10) if name == "roberta" else length)


@pytest.mark.parametrize("words", [None, [7, 3, 40]])
@pytest.mark.parametrize("name", ["bert", "roberta", "gpt2"])
def test_word_logits_are_those_of_the_whole_output_layer(name, words):
    model, (batch, real) = tiny(name), padded(9)
    where = real & (torch.arange(9) % 3 == 1)
    found = with_gradients(word_logits(model, batch, where, words), model)
    assert_close(found, with_gradients(model(**batch).logits[where][:, words or slice(None)], model))
