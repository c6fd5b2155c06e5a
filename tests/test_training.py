from itertools import islice

import pytest
import torch

from absa_utils import training
from absa_utils.baselines import HeadScorer
from absa_utils.cloze import ClozeScorer
from absa_utils.data import load_sample
from absa_utils.metrics import match_scores
from absa_utils.pate import Pate
from absa_utils.pretraining import Pretrainer
from absa_utils.prompts import SENTIMENT_PROMPTS
from absa_utils.reviews import Aspect, Review, sentiment_examples
from absa_utils.schedules import Schedule, as_released, batches, sentiment_schedule
from absa_utils.support.checkpoints import DISTILGPT2, TINY_BERT
from absa_utils.tagger import Tagger

REVIEWS = load_sample("laptops", "train")[:8]
FAST = Schedule(50, 1e-3)


@pytest.mark.parametrize("method", ["cloze", "cls", "nsp"])
def test_a_scorer_learns_its_training_set(method):
    examples = sentiment_examples(REVIEWS)
    cloze = method == "cloze"
    scorer = ClozeScorer(TINY_BERT, SENTIMENT_PROMPTS["is"]) if cloze else HeadScorer(TINY_BERT, method)
    assert scorer.fit(examples, Schedule(80, 1e-3, 16)).predict(examples) == [each.label for each in examples]


def test_the_tagger_and_pate_learn_their_training_set():
    pate, gold = (
        Pate(FAST, TINY_BERT, tagger=Tagger(FAST, TINY_BERT)).fit(REVIEWS),
        [r.spans for r in REVIEWS],
    )
    assert pate.tagger.predict(REVIEWS) == gold
    assert match_scores(gold, pate.predict(REVIEWS))["f1"] > 75
    assert pate.predict([Review("", "")]) == [[]]
    assert len(pate.tagger.tags([Review("", "word " * 700)])[0]) == 700  # nothing is cut off


def test_pate_keeps_only_the_candidates_that_it_answers_yes_to():
    review = Review("", "My sister likes the screen", (Aspect("screen", (20, 26)),))
    pate = Pate(Schedule(20, 1e-3), TINY_BERT).fit([review])
    assert (pate.candidates([review]), pate.predict([review])) == ([[(3, 9), (20, 26)]], [[(20, 26)]])
    endless = Review("", "screen " * 200)
    assert pate.accept([endless], [[(0, len(endless.text) - 1)]]) == [[]]  # too long to ask about


def trained_weights(schedule, gradients):
    """A bias, step by step, where the loss has these gradients."""
    model, seen = Pretrainer(TINY_BERT, "random").model, []
    bias = torch.nn.init.ones_(model.cls.predictions.bias)

    def loss_of(gradient):
        seen.append(bias[0].item())
        return gradient * bias[0]

    training.train(model, gradients, loss_of, schedule, seed=0)
    return [*seen, bias[0].item()]


@pytest.mark.parametrize(
    ("options", "gradients", "expected"),
    [
        ({}, [1, 1, 1, 1], [1, 0.6, 0.3, 0.1, 0]),
        ({"warmup": 0.5}, [1, 1, 1, 1], [1, 1, 0.8, 0.4, 0.2]),
        ({"horizon": 8}, [1, 1, 1, 1], [1, 0.6, 0.25, -0.05, -0.3]),
        ({"clip": 1.0}, [1, 100, 1, 100], [1, 0.6, 0.3, 0.1, 0]),
        ({"weight_decay": 1.0}, [0, 0, 0, 0], [1, 1, 1, 1, 1]),
        ({"weight_decay": 1.0, "decay_biases": True}, [0, 0, 0, 0], [1, 0.6, 0.42, 0.336, 0.3024]),
    ],
)
def test_the_loop_follows_its_schedule(options, gradients, expected):
    """Under a steady gradient, each of Adam's steps is as long as the rate."""
    assert trained_weights(Schedule(4, 0.4, **options), gradients) == pytest.approx(expected, abs=1e-4)


def test_the_released_code_adds_epsilon_before_the_bias_correction():
    gradient, mean, square, expected = 5e-5, 0, 0, [1]
    for step in (1, 2, 3):  # section 2 of Kingma and Ba, in its "efficient" order
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        size = 0.1 * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        expected.append(expected[-1] - size * mean / (square**0.5 + 1e-6))
    schedule = as_released(Schedule(3, 0.1, horizon=10**9))
    assert trained_weights(schedule, [gradient] * 3) == pytest.approx(expected, abs=1e-5)
    assert expected[1] == pytest.approx(1 - 0.0613, abs=1e-4)  # where PyTorch's first step is 0.1


def test_the_papers_sentiment_schedules():
    assert [sentiment_schedule(m, 16).steps for m in ("bert_lm", "gpt2_lm", "bert_nli")] == [20, 40, 40]
    assert sentiment_schedule("bert_nli", 16).horizon == 320


def test_batches_repeat_in_a_fixed_order_unless_reshuffled():
    assert list(islice(batches("abc", Schedule(1, batch_size=2), 0), 3)) == [["a", "b"], ["c"], ["a", "b"]]
    first, second = islice(batches(range(8), Schedule(1, reshuffle=True), 0), 2)
    assert first != second and sorted(first) == sorted(second)


def test_the_epoch_with_the_lowest_last_loss_is_kept():
    model, seen = Pretrainer(TINY_BERT, "random").model, []
    weight = model.cls.predictions.bias

    def loss_of(value):
        seen.append(weight[0].item())
        return weight[0] - weight[0].detach() + value

    training.train(model, [0, 3, 9, 1, 0, 2], loss_of, Schedule(6, 0.1, keep_best_every=2), seed=0)
    assert weight[0].item() == seen[4] != seen[5]  # as it was after the fourth step


def test_a_killed_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    texts, schedule, checkpoint = [r.text for r in REVIEWS], Schedule(5, 1e-3, 4), tmp_path / "checkpoint"

    def killed():
        yield from islice(batches(texts, schedule, 0), 3)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Pretrainer(TINY_BERT, "random").fit(killed(), schedule, 0, checkpoint)
    torch.save(torch.load(checkpoint) | {"scaler": {}}, checkpoint)  # as older checkpoints have it
    poisoned = [None] * 3 + list(islice(batches(texts, schedule, 0), 3, 5))  # finished steps are not redone
    resumed = Pretrainer(TINY_BERT, "random").fit(poisoned, schedule, 0, checkpoint)
    whole = Pretrainer(TINY_BERT, "random").fit(batches(texts, schedule, 0), schedule, 0)
    assert resumed.losses == whole.losses
    torch.testing.assert_close(resumed.model.state_dict(), whole.model.state_dict())


def test_only_content_words_can_be_masked():
    trainer = Pretrainer(TINY_BERT, "content_words")
    batch, eligible = trainer.encode(["The Screen is very bright.", "No."])
    assert trainer.tokenizer.convert_ids_to_tokens(batch["input_ids"][eligible]) == ["screen", "bright"]
    _, chosen = trainer.corrupt(batch["input_ids"].repeat(200, 1), eligible.repeat(200, 1))
    assert torch.equal(chosen.view(200, 2, -1).any(dim=0), eligible)


def test_the_causal_loss_is_the_models_own():
    trainer = Pretrainer(DISTILGPT2, "causal", device="cpu")
    batch, real = trainer.encode(texts := ["The screen is very bright.", "No fan."])
    expected = trainer.model(**batch, labels=batch["input_ids"].masked_fill(~real, -100)).loss
    assert trainer.held_out_loss(texts) == pytest.approx(expected.item(), abs=1e-4)


def test_masking_is_15_percent_then_80_10_10():
    torch.manual_seed(0)
    trainer, ids = Pretrainer(TINY_BERT, "random"), torch.full((200, 500), 2000)
    corrupted, chosen = trainer.corrupt(ids, torch.ones_like(ids, dtype=torch.bool))
    shares = [chosen, corrupted[chosen] == trainer.tokenizer.mask_token_id, corrupted[chosen] == 2000]
    assert [share.float().mean().item() for share in shares] == pytest.approx([0.15, 0.8, 0.1], abs=0.01)
    assert (corrupted[~chosen] == 2000).all()
