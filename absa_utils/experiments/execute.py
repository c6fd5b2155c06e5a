"""One job of a sweep: for each of its runs, take the run's lock, and execute its notebook with papermill."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import Timeout
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync
from papermill import execute_notebook

from absa_utils.experiments.gpus import allocation, own_gpu
from absa_utils.experiments.settings import KINDS, Settings
from absa_utils.support.kernels import kernel_config
from absa_utils.support.paths import ROOT, work_folder


@contextmanager
def new_kernel() -> Iterator[AsyncKernelManager]:
    """It starts with the first notebook that it is given."""
    with kernel_config() as config:
        kernel = AsyncKernelManager(kernel_name="python3", config=config)
        try:
            yield kernel
        finally:
            if kernel.has_kernel:
                run_sync(kernel.shutdown_kernel)(now=True)


def execute(notebook: Path, report: Path, parameters: dict, kernel: AsyncKernelManager | None = None) -> None:
    report.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        kernel = kernel or stack.enter_context(new_kernel())
        execute_notebook(notebook, report, parameters, progress_bar=False, start_timeout=300, km=kernel)


class Worker:
    """A GPU and a kernel, taken when the first run needs them and kept for the next."""

    def __init__(self, slots: list[str]) -> None:
        self.slots = slots
        self.held = ExitStack()
        self.kernel: AsyncKernelManager | None = None

    def let_go(self) -> None:
        self.kernel = None
        self.held.close()

    def run(self, settings: Settings) -> None:
        lock = settings.lock()
        try:
            lock.acquire(timeout=0)
        except Timeout:  # another sweep has this run, and may be waiting for our GPU
            self.let_go()
            lock.acquire()
        try:
            if not settings.done:
                self.execute(settings)
        finally:
            lock.release()

    def execute(self, settings: Settings) -> None:
        if self.kernel is None:
            self.held.enter_context(own_gpu(self.slots))
            self.kernel = self.held.enter_context(new_kernel())
        notebook = ROOT / "notebooks" / "experiments" / f"{settings.kind}.ipynb"
        report = work_folder() / "reports" / f"{settings.run_id}.ipynb"
        execute(notebook, report, settings.model_dump(exclude_none=True), self.kernel)


def attempt(worker: Worker, run_id: str, planned: dict) -> None:
    settings = KINDS[planned["notebook"]].from_parameters(planned["parameters"])
    if settings.run_id != run_id:
        raise ValueError("Its files, prompt or scale changed after the sweep began. Start the sweep again.")
    worker.run(settings)
    if not settings.done:
        raise ValueError("It wrote no record.")


def main(plan: Path, job: str) -> int:
    details = json.loads(plan.read_text(encoding="utf-8"))
    os.chdir(details["cwd"])  # a grid's relative paths start where the sweep did
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    worker = Worker(details["slots"].get(allocation(), []))  # a job sent elsewhere got a GPU from Slurm
    failed: set[str] = set()
    try:
        for run_id, planned in details["jobs"][job]["runs"].items():
            try:
                if failed & set(planned["needs"]):
                    raise ValueError("Its pre-training failed.")
                attempt(worker, run_id, planned)
                print(f"Finished {run_id}.", flush=True)
            except Exception as error:  # whatever stopped this run, the others go on, in a new kernel
                print(f"{run_id} failed. {error}", file=sys.stderr, flush=True)
                failed.add(run_id)
                worker.let_go()
    finally:
        worker.let_go()
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2]))
    except KeyboardInterrupt:
        sys.exit(130)
