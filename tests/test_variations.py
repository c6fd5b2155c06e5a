"""Every solution, varied mechanically: what is called right must be safe, and what is wrong must say why."""

import ast
import copy
import re
from dataclasses import astuple, is_dataclass

import numpy as np
import pandas as pd
import pytest
import torch
from lesson_sources import CHECK_FILES, definitions, find, read
from transformers import BatchEncoding

from absa_utils.checks.core import exercises_of

EXERCISES = pytest.mark.parametrize(
    ("lesson", "name"), [(lesson, name) for lesson in CHECK_FILES for name in exercises_of(lesson)]
)


def is_sequence(value):
    return isinstance(value, list | tuple)


def is_flat(value):
    return is_sequence(value) and all(np.isscalar(item) for item in value)


def is_trained(value):
    return torch.is_tensor(value) and value.requires_grad


def is_real(value):
    return torch.is_tensor(value) and value.is_floating_point()


def is_a(kind):
    return lambda value: isinstance(value, kind)


# The same values in another form: what it applies to, what it does, and a word that the reason must hold.
FORMS = {
    "list as tuple": (is_a(list), tuple, "list"),
    "tuple as list": (is_a(tuple), list, "tuple"),
    "list as generator": (is_a(list), iter, "list"),
    "sequence as array": (is_flat, np.array, "NumPy array"),
    "sequence as keys": (is_flat, dict.fromkeys, "dictionary"),
    "bool as int": (is_a(bool), int, "True or False"),
    "int as float": (lambda value: type(value) is int, float, "int"),
    "float as tensor": (is_a(float), torch.tensor, "float"),
    "float as text": (is_a(float), str, "float"),
    "dict as Series": (is_a(dict), pd.Series, "dictionary"),
    "record as tuple": (is_dataclass, astuple, "tuple"),
    "table as array": (is_a(pd.DataFrame), pd.DataFrame.to_numpy, "DataFrame"),
    "table of objects": (is_a(pd.DataFrame), lambda table: table.astype(object), "dtype"),
    "batch as dict": (is_a(BatchEncoding), dict, "batch"),
    "tensor as array": (torch.is_tensor, lambda tensor: tensor.detach().numpy(), "tensor"),
    "tensor as list": (torch.is_tensor, torch.Tensor.tolist, "tensor"),
    "extra dimension": (torch.is_tensor, lambda tensor: tensor[None], "shape"),
    "double precision": (is_real, torch.Tensor.double, "dtype"),
    "detached": (is_trained, torch.Tensor.detach, "gradient"),
    "half detached": (is_trained, lambda tensor: (tensor + tensor.detach()) / 2, "gradient"),
    "new leaf": (is_trained, lambda tensor: tensor.detach().requires_grad_(), "gradient"),
}
# The lessons only unpack these results, or loop over them.
SAFE = {
    "make_pairs": {"tuple as list"},
    "word_logits": {"list as tuple"},
    "yes_no_examples": {"list as tuple"},
    "corrupt": {"tuple as list"},
    "is_mixed": {"list as tuple", "sequence as array"},
    "leaked": {"list as tuple", "sequence as array"},
    "bootstrap_interval": {"tuple as list", "sequence as array"},
}
# Variations of the code that are right as well.
EQUIVALENT = {
    "span_scores": ["zip(predicted, gold", "max(n_predicted + n_gold, 2)"],  # a hit needs two spans
    "logits_at_mask": ["(logits, mask_id, input_ids)"],
    "corrupt": ["<= 0.15", "<= 0.8", "> 0.9"],
    "transfer_table": ["(said[exam], gold[exam])"],  # accuracy and F1 are symmetric
    "bootstrap_interval": ["max(predicted + gold, 2)"],
    "paired_test": ["(b, a)", "> abs(", "patterns = list("],
}
SYMMETRIC = {"max", "min", "overlap"}
PRECAUTIONS = re.compile(r", strict=True|\.to\(model\.device\)|, device=logits\.device")  # a CPU needs none


def replace(value, applies, convert):
    """Convert one kind of value, wherever it stands in a result."""
    if is_sequence(value):
        value = type(value)(replace(item, applies, convert) for item in value)
    elif type(value) is dict:
        value = {key: replace(item, applies, convert) for key, item in value.items()}
    return convert(value) if applies(value) else value


def parts(value):
    yield value
    if type(value) is dict:
        value = list(value.values())
    if is_sequence(value):
        for item in value:
            yield from parts(item)


def in_other_forms(exercise, solution):
    """Each form that applies to something that the solution returns, with the solution in that form."""
    returned = []

    def recorded(*arguments):
        returned.append(solution(*arguments))
        return returned[-1]

    assert exercise.judge(recorded).state == "right"
    for form, (applies, convert, _) in FORMS.items():

        def varied(*arguments, applies=applies, convert=convert):
            return replace(solution(*arguments), applies, convert)

        if any(applies(part) for result in returned for part in parts(result)):
            yield form, varied


def slips(node):
    """The ways to get one node of a syntax tree slightly wrong: off by one, swapped, or detached."""
    if isinstance(node, ast.Constant) and type(node.value) is int and node.value < 10:
        yield "value", node.value + 1
        yield "value", node.value - 1
    if isinstance(node, ast.Compare):
        neighbours = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
        if type(node.ops[0]) in neighbours:
            yield "ops", [neighbours[type(node.ops[0])](), *node.ops[1:]]
    if isinstance(node, ast.Call) and len(node.args) >= 2 and ast.unparse(node.func) not in SYMMETRIC:
        yield "args", [node.args[1], node.args[0], *node.args[2:]]
    if isinstance(node, ast.arguments) and len(node.args) >= 2:
        yield "args", [*node.args[:-2], node.args[-1], node.args[-2]]


def omissions(node):
    """The ways to leave a part of one node out: a line, a condition, a keyword, a term or a call."""
    for field in ("body", "orelse", "values", "keywords", "ifs", "elts"):
        items = getattr(node, field, None)
        if isinstance(items, list) and not isinstance(node, ast.JoinedStr | ast.Dict):
            for position in range(len(items)):
                yield field, items[:position] + items[position + 1 :]
    for field, child in ast.iter_fields(node):
        if isinstance(child, list):
            for position, item in enumerate(child):
                for rest in remains(item):
                    yield field, [*child[:position], rest, *child[position + 1 :]]
        else:
            for rest in remains(child):
                yield field, rest


def remains(node):
    """What is left of an expression without its outermost operation."""
    if isinstance(node, ast.BinOp):
        return [node.left, node.right]
    if isinstance(node, ast.UnaryOp):
        return [node.operand]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return [node.func.value, *node.args[:1]]
    if isinstance(node, ast.Call):
        return node.args[:1]
    return []


def mutants(source, position, name):
    """The solution with one slip in it, and the line that holds the slip."""
    cell = ast.parse(read(source).cells[position].source)
    (definition,) = [node for node in cell.body if getattr(node, "name", "") == name]
    del definition.body[0]  # the docstring
    lines = ast.unparse(definition).splitlines()
    for index, node in enumerate(ast.walk(definition)):
        for field, value in [*slips(node), *omissions(node)]:
            changed = copy.deepcopy(definition)
            setattr(list(ast.walk(changed))[index], field, value)
            code = ast.unparse(changed)
            if PRECAUTIONS.sub("", code) == PRECAUTIONS.sub("", "\n".join(lines)):
                continue
            namespace = dict(definitions(source))
            try:
                exec(code, namespace)
            except SyntaxError:  # a block lost its only line
                continue
            new_lines = [line.strip() for line in code.splitlines() if line not in lines]
            lost_lines = [f"without {line.strip()}" for line in lines if line not in code.splitlines()]
            if new_lines or lost_lines:
                yield namespace[name], " ".join(new_lines or lost_lines)


@EXERCISES
def test_the_right_values_in_another_form_are_safe_or_get_the_reason(lesson, name):
    exercise, (source, _) = exercises_of(lesson)[name], find(lesson, name)
    accepted = set()
    for form, varied in in_other_forms(exercise, definitions(source)[name]):
        verdict = exercise.judge(varied)
        if verdict.state == "right":
            accepted.add(form)
        else:
            assert FORMS[form][2] in verdict.details.partition("\nwhy ")[2], (form, verdict.details)
            assert "\nperhaps " not in verdict.details or name == "train", (form, verdict.details)
    assert accepted == SAFE.get(name, set())


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # some slips divide by zero
@EXERCISES
def test_a_slip_in_the_solution_is_wrong_unless_it_changes_nothing(lesson, name):
    exercise, (source, position) = exercises_of(lesson)[name], find(lesson, name)
    accepted = []
    for mutant, line in mutants(source, position, name):
        verdict = exercise.judge(mutant)
        if verdict.state == "right":
            accepted.append(line)
        else:
            assert verdict.state == "wrong" and verdict.cause, line
    assert [line for line in accepted if not any(part in line for part in EQUIVALENT.get(name, []))] == []
