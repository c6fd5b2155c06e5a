"""Check the `pattern` and `label_words` that a notebook or a grid was given."""

from typing import Any

from ruamel.yaml import YAML, YAMLError

from absa_utils.prompts import Prompt

Words = str | list[str]
YAML_ANSWERS = {True: "yes", False: "no"}  # papermill's YAML reads these two keys as booleans


def as_mapping(value: Any) -> Any:
    """papermill's `-p` hands over a mapping as text."""
    if isinstance(value, str):
        try:
            value = YAML(typ="safe", pure=True).load(value)
        except YAMLError as error:
            raise ValueError(f"Write a mapping as {{name: value, name: value}}, not {value!r}.") from error
    if isinstance(value, dict):
        return {YAML_ANSWERS.get(key, key): each for key, each in value.items()}
    return value


def check_pattern(pattern: str, next_word: bool) -> None:
    """`next_word` is for a model that reads the pattern only up to the mask."""
    Prompt(pattern)  # which checks the mask and the braces
    if "{aspect}" not in pattern:
        raise ValueError(f"A pattern needs an {{aspect}}, or every aspect gets one answer: {pattern!r}")
    if next_word and pattern.index("{aspect}") > pattern.index("{mask}"):
        raise ValueError(f"GPT-2 reads up to the mask, so {{aspect}} must come before it: {pattern!r}")


def in_order(label_words: dict[str, Words], labels: list[str]) -> dict[str, Words]:
    """The words of each label, in the order of the labels."""
    if set(label_words) != set(labels):
        raise ValueError(f"label_words needs the labels {', '.join(labels)}, not {', '.join(label_words)}.")
    ordered = {label: label_words[label] for label in labels}
    Prompt("{mask}", ordered)  # which checks the words
    return ordered
