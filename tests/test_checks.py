"""A check's three answers and their reasons, and what a lesson sets up."""

from pathlib import Path

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

from absa_utils import reviews
from absa_utils.checks import core, lesson01, lesson04, lesson09, lesson12
from absa_utils.prompts import SENTIMENT_PROMPTS
from absa_utils.support.parameters import check_parameters


@pytest.fixture
def double(monkeypatch):
    monkeypatch.delenv("ABSA_FUNCTIONS", raising=False)

    @core.exercise(minutes=1, hints=["first", "second"], cases=lambda: [(2,), (5,)], mistakes=[])
    def double(x):
        return 2 * x

    return double


def stub(x):
    raise NotImplementedError


def test_a_wrong_answer_shows_the_input_the_expected_value_and_yours(double):
    verdict = double.judge(lambda x: x * x)
    assert verdict == core.Verdict("wrong", "input    x = 5\nexpected 10\nyours    25")
    assert "`return` missing" in double.judge(lambda x: None).details
    assert "raised ZeroDivisionError" in double.judge(lambda x: x / 0).details


def test_a_known_mistake_is_named(double):
    def squares(x):
        """You multiply x by itself."""
        return x * x

    double.mistakes = [stub, squares]
    assert double.judge(lambda x: x**2).details.endswith("perhaps  You multiply x by itself.")
    assert "perhaps" not in double.judge(lambda x: x).details


def test_the_lesson_goes_on_with_the_students_function_only_if_it_is_right(double):
    def right(x):
        return x + x

    assert double.check(right) is right
    assert double.check(stub) is double.check(abs) is double.reference
    assert double.judge(stub).state == double.judge(double.reference).state == "not tried"


def test_hints_open_one_at_a_time(double, capsys):
    page = double.report(core.Verdict("wrong"))["data"]["text/html"]
    assert "<p>first</p><details><summary>Hint 2 of 2</summary><p>second</p></details></details>" in page
    double.hint(1)
    assert capsys.readouterr().out == "Hint 1 of 2: first\n"


def test_advice_needs_the_mistake_on_every_case(double):
    def adds_one(x):
        """You add 1."""
        return x + 1

    double.mistakes = [adds_one]
    assert "perhaps" not in double.judge(lambda x: 2 * x - 1).details  # both give 3 for the first case


def test_an_unused_argument_is_named(double):
    assert "never uses its argument `x`" in double.judge(lambda x: 4).details
    assert "never uses" not in double.judge(lambda x: sum(x for _ in range(3))).details


def code_above(x):
    """A docstring."""
    result = 2 * x  # noqa: F841
    raise NotImplementedError


def code_below(x):
    raise NotImplementedError
    return 2 * x


def test_a_leftover_raise_is_pointed_out(double):
    without_source = {}
    exec("def f(x):\n    y = 2 * x\n    raise NotImplementedError", without_source)
    for function in (code_above, code_below, without_source["f"]):
        assert double.judge(function) == core.Verdict("wrong", core.LEFTOVER)


def test_spans_as_lists_are_refused_with_the_type_that_is_needed():
    verdict = lesson01.tags_to_spans.judge(lambda *given: [list(s) for s in reviews.tags_to_spans(*given)])
    assert verdict.cause == "The values are right.\nyours[0] is a list. The lesson needs a tuple."


def test_the_right_items_in_another_order_are_called_that():
    verdict = lesson01.tags_to_spans.judge(lambda *given: reviews.tags_to_spans(*given)[::-1])
    assert verdict.cause == "Your result has the expected items, in another order."


def test_a_function_must_leave_its_arguments_as_they_were():
    def with_a_sentinel(words, tags):
        spans = reviews.tags_to_spans(words, tags)
        tags.append("O")
        return spans

    assert "changes its argument `tags`" in lesson01.tags_to_spans.judge(with_a_sentinel).details


def test_a_training_loop_cannot_index_the_lessons_progress_bar():
    def by_index(model, batches, optimizer):
        return lesson04.train.reference(model, [batches[i] for i in range(len(batches))], optimizer)

    assert "Loop over it" in lesson04.train.judge(by_index).cause


@pytest.mark.parametrize("cut", [torch.Tensor.item, lambda term: torch.tensor([term.item()]).sum()])
def test_a_loss_that_gives_one_head_no_gradient_is_wrong(cut):
    def loss(logits, tags, aspects):
        total = 0.3 * cross_entropy(logits[:, :3], torch.tensor(tags), reduction="sum")
        for words, label in aspects:
            total = total + cut(cross_entropy(logits[words, 3:].mean(dim=0), torch.tensor(label)))
        return total

    verdict = lesson12.two_heads_loss.judge(loss)
    assert verdict.cause.startswith("The values are right.\nThe gradient that reaches `logits` is wrong")


def interval(ends, unit=100):
    """A bootstrap that draws its rows in another way than the reference does."""

    def bootstrap(counts, repeats, rng):
        times = rng.multinomial(len(counts), np.full(len(counts), 1 / len(counts)), size=repeats)
        hits, predicted, gold = (times @ counts).T
        return np.percentile(2 * unit * hits / np.maximum(predicted + gold, 1), ends)

    return bootstrap


def test_the_advice_on_an_interval_fits_the_mistake():
    judge = lesson09.bootstrap_interval.judge
    assert judge(interval([2.5, 97.5])).state == "right"
    assert "It takes 2.5 and 97.5" in judge(interval([0.025, 0.975])).cause
    assert "from 0 to 1" in judge(interval([2.5, 97.5], unit=1)).cause
    assert "perhaps" not in judge(lambda counts, repeats, rng: (0.0, 0.0)).details


def test_changing_a_prompt_leaves_the_papers_table_as_it_was():
    SENTIMENT_PROMPTS["is"].verbalizer["neutral"] = "fine"
    assert SENTIMENT_PROMPTS["is"].verbalizer["neutral"] == "ok"


@pytest.mark.parametrize(("injected", "n"), [([], 16), (['# Parameters\nn = 4\nfolder = "x"'], 4)])
def test_a_parameter_may_be_an_expression(injected, n):
    cells = ['# Parameters: a run\nfrom pathlib import Path\nn = 2 * 8\nfolder = Path("x")', *injected]
    namespace = {"In": cells}
    exec("\n".join(cells), namespace)
    assert check_parameters(namespace) == {"n": n, "folder": Path("x")}
