"""One call of a function on one case, and all that came of it."""

import ast
import dis
import inspect
import linecache
import textwrap
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from absa_utils.checks.differences import kind, show
from absa_utils.checks.gradients import gradients

Function = Callable[..., Any]


class Unusable(Exception):
    """An observer cannot use what the student's function returned. The message says why."""


def require(value: Any, types: Any, needed: str, subject: str = "Your result") -> None:
    """For an observer, before it looks inside a result."""
    if value is None and subject == "Your result":
        raise Unusable(f"Your result is None. Is a `return` missing? The lesson needs {needed}.")
    if not isinstance(value, types):
        raise Unusable(f"{subject} is {kind(value)}. The lesson needs {needed}.")


@dataclass
class Attempt:
    inputs: dict[str, str]  # each argument as it was shown before the call
    value: Any = None
    error: Exception | None = None
    gradients: dict[str, Any] = field(default_factory=dict)
    changed: list[str] = field(default_factory=list)  # the arguments that the call changed in place


def attempt(function: Function, arguments: Mapping[str, Any]) -> Attempt:
    made = Attempt({name: show(value) for name, value in arguments.items()})
    try:
        made.value = function(*arguments.values())
        made.gradients = gradients(made.value, arguments)
    except Exception as error:
        made.error = error
    made.changed = [name for name, value in arguments.items() if show(value) != made.inputs[name]]
    return made


def describe_error(error: Exception, function: Function) -> str:
    """The error, and the last line of the student's own cell that it passed through."""
    text = f"raised {type(error).__name__}"
    if str(error):
        text += f": {error}"
    cell = getattr(getattr(function, "__code__", None), "co_filename", "")
    own = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == cell]
    if own:
        text += f"\nin line {own[-1]}: {linecache.getline(cell, own[-1]).strip()}"
    return text


def unused_arguments(function: Function) -> list[str]:
    """Often the sign of a function that reads one of the lesson's own variables instead."""
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    used = set(code.co_cellvars)  # those that an inner function reads
    for instruction in dis.get_instructions(code):
        if instruction.opcode in dis.haslocal:  # one instruction may read two variables
            used.update(instruction.argval if isinstance(instruction.argval, tuple) else [instruction.argval])
    return [name for name in code.co_varnames[: code.co_argcount] if name not in used]


def is_placeholder(error: Exception | None) -> bool:
    """The stub's `raise NotImplementedError`. PyTorch raises that error too, but with a message."""
    return isinstance(error, NotImplementedError) and not error.args


def is_untouched(error: Exception) -> bool:
    """Whether the function that raised this error holds nothing but the `raise`."""
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    return _count_statements(frame.f_code) <= 1


def _count_statements(code: CodeType) -> int:
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError):  # with no source we count compiled lines, which miss code after a `raise`
        lines = {line for _, _, line in code.co_lines()}
        return len(lines - {None, code.co_firstlineno})
    if not isinstance(definition, ast.FunctionDef):
        return 1
    if ast.get_docstring(definition) is None:
        return len(definition.body)
    return len(definition.body) - 1
