"""The marks of one notebook, from a fresh run of it. Its stored outputs count for nothing."""

import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from absa_utils.checks.core import exercises_of
from absa_utils.checks.handed_in import Cell, own_cells, read_code
from absa_utils.checks.limits import Kernel, Limits, Stopped, limited_kernel


@dataclass(frozen=True)
class Mark:
    state: str
    cause: str = ""


@dataclass
class Run:
    """What happened in each cell. The keys hold cell numbers."""

    cells: list[Cell]
    exercises: dict[str, list[Cell]]
    verdicts: dict[tuple[int, str], Mark] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    fatal: set[int] = field(default_factory=set)  # the cells that cost us a kernel
    reached: int = 0

    def execute(self, limits: Limits) -> None:
        """If a cell has to be stopped, start again in a new kernel, without that cell."""
        deadline = time.monotonic() + limits.notebook_seconds
        while self.cells and self.reached < self.cells[-1].number and time.monotonic() < deadline:
            with limited_kernel(limits) as kernel:
                self._execute_once(kernel, deadline)

    def _execute_once(self, kernel: Kernel, deadline: float) -> None:
        for cell in self.cells:
            self.reached = max(self.reached, cell.number)
            try:
                if cell.number not in self.fatal:
                    self._execute_cell(cell, kernel, deadline)
                if cell.number in self.errors:
                    self._stand_in(cell, kernel, deadline)
            except Stopped as stop:
                self.errors[cell.number] = str(stop)
                self.fatal.add(cell.number)
                return

    def _execute_cell(self, cell: Cell, kernel: Kernel, deadline: float) -> None:
        for kind, content in kernel.run(cell.source, deadline):
            notes = content.get("metadata", {})
            if kind == "error":
                self.errors[cell.number] = f"{content['ename']}: {content['evalue']}"
            elif kind == "display_data" and notes.get("state") in ("right", "wrong", "not tried"):
                mark = Mark(notes["state"], str(notes.get("cause", "")))
                self.verdicts.setdefault((cell.number, str(notes.get("exercise"))), mark)  # the first stands

    def _stand_in(self, cell: Cell, kernel: Kernel, deadline: float) -> None:
        """After an exercise's cell has failed, go on with the helper's function, as after a wrong answer."""
        for exercise, cells in self.exercises.items():
            if cell in cells:
                name = exercise.partition(".")[2]
                list(kernel.run(f"{name} = {exercise}.reference", deadline))

    def mark(self, exercise: str) -> Mark:
        """From the exercise's own cell. A copy of that cell counts if the original is untouched."""
        if not self.exercises[exercise]:
            return Mark("not checked", "no cell checks this exercise")
        for cell in self.exercises[exercise]:
            mark = self._mark_in(cell, exercise)
            if mark.state != "not tried":
                break
        earlier = [number for number in self.errors if number < cell.number]
        if "NameError" in mark.cause and earlier:  # a failed import shows only here, as a missing name
            return Mark(mark.state, f"{self._error_in(min(earlier))}; then {mark.cause}")
        return mark

    def _mark_in(self, cell: Cell, exercise: str) -> Mark:
        if (cell.number, exercise) in self.verdicts:
            return self.verdicts[cell.number, exercise]
        if cell.number in self.errors:
            return Mark("not checked", self._error_in(cell.number))
        if cell.number > self.reached:
            return Mark("not checked", f"the notebook's time ran out before cell {cell.number}")
        return Mark("not checked", f"cell {cell.number} ran, but did not reach its check")

    def _error_in(self, number: int) -> str:
        return f"cell {number}: {self.errors[number]}"


@cache
def _prepare(exercise: str) -> None:
    """Try a check here first. That downloads its tokenizer, which the student's kernel cannot do."""
    lesson, name = exercise.split(".")
    exercises_of(lesson)[name].judge(lambda *arguments: None)


def mark_notebook(path: Path, limits: Limits) -> dict[str, Mark]:
    """Run a notebook as far as its last exercise."""
    cells = read_code(path)
    exercises = own_cells(cells)
    if not exercises:
        raise ValueError("it has no checks")
    for exercise in exercises:
        _prepare(exercise)
    last = max((cell.number for own in exercises.values() for cell in own), default=0)
    run = Run([cell for cell in cells if cell.number <= last], exercises)
    run.execute(limits)
    return {exercise: run.mark(exercise) for exercise in exercises}
