"""An exercise, and its check: not tried, wrong or right."""

import html
import inspect
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from IPython.display import display

from absa_utils.checks.attempts import (
    Attempt,
    Unusable,
    attempt,
    describe_error,
    is_placeholder,
    is_untouched,
    unused_arguments,
)
from absa_utils.checks.differences import (
    part_differences,
    plain,
    same,
    show,
    type_differences,
    value_differences,
)
from absa_utils.checks.gradients import gradient_differences

Function = Callable[..., Any]
COLOURS = {"right": "#2a9d8f", "wrong": "#d1495b", "not tried": "#8d99ae"}
LEFTOVER = "Your function still holds the line `raise NotImplementedError`. Delete that line."


@dataclass(frozen=True)
class Verdict:
    state: str  # a key of COLOURS
    details: str = ""
    cause: str = field(default="", compare=False)  # the details in brief, for the teacher's table


@dataclass
class Exercise:
    """A function is right if, on every case, it agrees with the reference in values, types and gradients."""

    reference: Function  # the helper's version, on which the lesson runs until the student's is right
    minutes: int
    hints: Sequence[str]
    cases: Callable[[], Iterable[tuple[Any, ...]]]  # makes the arguments afresh, simplest case first
    mistakes: Sequence[Function]  # plausible wrong answers. A docstring is advice to whoever gives the same
    observe: Function | None = None  # observe(function, *case) is compared, in place of function(*case)
    same: Callable[[Any, Any], bool] = same  # compares the values
    also_accepts: tuple[type, ...] = ()  # other containers for the result, with which the lesson works too
    may_change: tuple[str, ...] = ()  # arguments that the lesson does not use again
    yours: Function | None = None  # the function that was last checked, so that its author can debug it

    @property
    def name(self) -> str:
        return self.reference.__name__

    def check(self, function: Function) -> Function:
        """Say whether `function` is right, and return the one that the lesson should go on with."""
        self.yours = function
        verdict = self.judge(function)
        report = self.report(verdict)
        display(report["data"], metadata=report["metadata"], raw=True)
        if os.environ.get("ABSA_FUNCTIONS") == "helper":  # `make smoke`: one run tests both copies
            assert verdict.state != "wrong", verdict.details
            return self.reference
        return function if verdict.state == "right" else self.reference

    def hint(self, number: int = 1) -> None:
        """Print a hint, where the folded ones under a check cannot be clicked."""
        if not 1 <= number <= len(self.hints):
            raise ValueError(f"The hints are numbered 1 to {len(self.hints)}.")
        print(f"Hint {number} of {len(self.hints)}: {self.hints[number - 1]}")

    def judge(self, function: Function) -> Verdict:
        if function is self.reference:
            return Verdict("not tried", "This is the helper's function. Run the cell that defines yours.")
        for number, (ours, theirs) in enumerate(self._side_by_side(self.reference, function)):
            if ours.error:  # the fault is not the student's: a model could not be loaded, for example
                raise ours.error
            if theirs.error and is_placeholder(theirs.error):
                if is_untouched(theirs.error):
                    return Verdict("not tried")
                return Verdict("wrong", LEFTOVER, LEFTOVER)
            if not self._agree(ours, theirs):
                return self._explain(function, number, ours, theirs)
        return Verdict("right")

    def report(self, verdict: Verdict) -> dict[str, Any]:
        """A cell's output: as HTML with each hint folded inside the one before, and as plain text."""
        lesson = self.reference.__module__.rpartition(".")[2]
        address = f"{lesson}.{self.name}"
        metadata = {"exercise": address, "state": verdict.state}

        whose = "your function" if verdict.state == "right" else "the helper's function"
        state = "not tried yet" if verdict.state == "not tried" else verdict.state
        text = f"{self.name}: {state}. The lesson goes on with {whose}."
        if verdict.details:
            text += f"\n{verdict.details}"
        if verdict.state == "wrong":
            text += f"\nTo experiment with your version, call {address}.yours(...)."
            metadata["cause"] = verdict.cause

        page = f'<pre style="white-space: pre-wrap">{html.escape(text)}</pre>'
        if verdict.state != "right":
            page += _fold(self.hints)
            text += f"\nFor the first of {len(self.hints)} hints, call {address}.hint(1)."
        style = f"border-left: 4px solid {COLOURS[verdict.state]}; padding: 4px 10px"
        data = {"text/plain": text, "text/html": f'<div style="{style}">{page}</div>'}
        return {"data": data, "metadata": metadata}

    def _attempts(self, function: Function) -> Iterator[Attempt]:
        """Call the function on one case after another."""
        if self.observe:
            names = list(inspect.signature(self.observe).parameters)[1:]
            function = partial(self.observe, function)
        else:
            names = list(inspect.signature(self.reference).parameters)
        for case in self.cases():
            yield attempt(function, dict(zip(names, case, strict=False)))

    def _side_by_side(self, first: Function, second: Function) -> Iterator[tuple[Attempt, Attempt]]:
        return zip(self._attempts(first), self._attempts(second), strict=True)

    def _agree(self, ours: Attempt, theirs: Attempt) -> bool:
        if ours.error or theirs.error:
            return False
        return self._same_values(ours, theirs) and not any(self._other_differences(ours, theirs))

    def _same_values(self, ours: Attempt, theirs: Attempt) -> bool:
        try:
            return self.same(ours.value, theirs.value)
        except (TypeError, ValueError, AttributeError, LookupError):  # an exercise's own, on an odd result
            return False

    def _type_differences(self, ours: Attempt, theirs: Attempt) -> Iterator[str]:
        if isinstance(theirs.value, self.also_accepts) and getattr(theirs.value, "ndim", 1) == 1:
            return part_differences(ours.value, theirs.value)
        return type_differences(ours.value, theirs.value)

    def _other_differences(self, ours: Attempt, theirs: Attempt) -> Iterator[str]:
        """What can be wrong with an answer whose values are right."""
        yield from self._type_differences(ours, theirs)
        yield from gradient_differences(ours.gradients, theirs.gradients)
        for name in theirs.changed:
            if name not in ours.changed and name not in self.may_change:
                yield f"Your function changes its argument `{name}`. The caller still needs it: use a copy."

    def _reason(self, ours: Attempt, theirs: Attempt) -> str:
        """Why a result is wrong. It is empty where the two results say it all."""
        if theirs.value is None:
            return "Your result is None. Is a `return` missing?"
        if self._same_values(ours, theirs):
            return f"The values are right.\n{next(self._other_differences(ours, theirs))}"
        wrong_type = next(self._type_differences(ours, theirs), "")
        expected = plain(ours.value)
        if wrong_type or self.same is not same or not isinstance(expected, list | dict):
            return wrong_type
        return next(value_differences(expected, plain(theirs.value)))

    def _advice(self, function: Function, number: int) -> str:
        """The docstring of a known mistake that behaves as `function` does, here and on the other cases."""
        attempts = list(self._attempts(function))
        returned = [position for position, each in enumerate(attempts) if not each.error]
        for mistake in self.mistakes:
            known = list(self._attempts(mistake))
            if mistake.__doc__ and all(self._agree(known[i], attempts[i]) for i in {number, *returned}):
                return " ".join(mistake.__doc__.split())
        return ""

    def _explain(self, function: Function, number: int, ours: Attempt, theirs: Attempt) -> Verdict:
        rows = {
            "trial": inspect.getdoc(self.observe) if self.observe else "",
            "input": "\n".join(f"{name} = {value}" for name, value in ours.inputs.items()),
            "expected": show(ours.value),
        }
        if isinstance(theirs.error, Unusable):
            del rows["expected"]  # the observer's notes would only distract
            rows["why"] = cause = str(theirs.error)
        elif theirs.error:
            rows["yours"] = cause = describe_error(theirs.error, function)
        else:
            rows["yours"] = show(theirs.value)
            rows["why"] = self._reason(ours, theirs)
            rows["perhaps"] = self._advice(function, number)
            unused = unused_arguments(function)
            if unused and not rows["perhaps"] and not self._same_values(ours, theirs):
                rows["note"] = f"Your function never uses its argument `{unused[0]}`."
            cause = rows["perhaps"] or rows["why"] or f"returned {rows['yours']}, not {rows['expected']}"
        lines = [f"{key:9}{textwrap.indent(text, ' ' * 9).lstrip()}" for key, text in rows.items() if text]
        return Verdict("wrong", "\n".join(lines), cause)


def exercise(**details: Any) -> Callable[[Function], Exercise]:
    """Turn the reference function below it into an `Exercise`, with these fields."""
    return lambda reference: Exercise(reference, **details)


def exercises_of(lesson: str) -> dict[str, Exercise]:
    """The exercises in a file such as `lesson02`, by name."""
    module = import_module(f"absa_utils.checks.{lesson}")
    found = [each for each in vars(module).values() if isinstance(each, Exercise)]
    return {each.name: each for each in found if each.reference.__module__ == module.__name__}


def _fold(hints: Sequence[str]) -> str:
    """The hints as HTML, each folded inside the one before."""
    folded = ""
    for number in range(len(hints), 0, -1):
        body = re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(hints[number - 1]))
        folded = f"<details><summary>Hint {number} of {len(hints)}</summary><p>{body}</p>{folded}</details>"
    return folded
