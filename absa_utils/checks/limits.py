"""A kernel for one student's code, in a folder of its own and under limits of time and memory.

This guards against accidents. It is no sandbox: docs/grading.md says what the code can still do.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from huggingface_hub.constants import HF_HUB_CACHE
from jupyter_client.blocking import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from absa_utils.support.kernels import kernel_config
from absa_utils.support.paths import ROOT

WATCH_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 300
    notebook_seconds: float = 1200
    gigabytes: float = 4


class Stopped(Exception):
    """A cell broke a limit or ended the kernel. The message says which."""


class Kernel:
    def __init__(self, manager: KernelManager, client: BlockingKernelClient, limits: Limits) -> None:
        self.manager, self.client, self.limits = manager, client, limits
        self.process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]

    def run(self, source: str, deadline: float) -> Iterator[tuple[str, dict[str, Any]]]:
        """Execute a cell, and yield the type and content of each output as it comes."""
        request = self.client.execute(source, allow_stdin=False, stop_on_error=False)
        started = watched = time.monotonic()
        while True:
            try:
                message = self.client.get_iopub_msg(timeout=WATCH_EVERY)
            except Empty:  # only now is it certain that a dead kernel's last outputs have been read
                if not self.manager.is_alive():
                    raise Stopped("the kernel died") from None
            else:
                if message["parent_header"].get("msg_id") == request:
                    if message["content"].get("execution_state") == "idle":
                        return
                    yield message["msg_type"], message["content"]
            if time.monotonic() - watched >= WATCH_EVERY:
                self._watch(started, deadline)
                watched = time.monotonic()

    def _watch(self, started: float, deadline: float) -> None:
        if time.monotonic() - started > self.limits.cell_seconds:
            raise Stopped(f"timed out after {self.limits.cell_seconds:g} seconds, the limit for a cell")
        if time.monotonic() > deadline:
            raise Stopped(f"timed out after {self.limits.notebook_seconds:g} seconds for the whole notebook")
        if self._memory() > self.limits.gigabytes * 1e9:
            raise Stopped(f"used more than {self.limits.gigabytes:g} GB of memory")

    def _memory(self) -> int:
        """In bytes, with the processes that the kernel has started."""
        total = 0
        with suppress(psutil.Error):  # one may end while we count
            for process in [self.process, *self.process.children(recursive=True)]:
                total += process.memory_info().rss
        return total


@contextmanager
def limited_kernel(limits: Limits) -> Iterator[Kernel]:
    """On leaving, the kernel is killed and its folder is deleted."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, kernel_config() as config:
        this_python = KernelSpecManager(kernel_dirs=[])  # and not a kernel that the teacher has installed
        manager = KernelManager(config=config, kernel_spec_manager=this_python)
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        manager.start_kernel(cwd=folder, env=_environment(folder), **silent)
        client = manager.blocking_client()
        try:
            client.start_channels()
            client.wait_for_ready(timeout=120)
            yield Kernel(manager, client, limits)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _environment(folder: str) -> dict[str, str]:
    variables = {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
        "OMP_NUM_THREADS": "1",  # on a busy machine, threads that wait for each other use up the time limit
        "PIP_NO_INDEX": "1",  # or a leftover `%pip install` would change the teacher's packages
        "HF_HUB_CACHE": HF_HUB_CACHE,  # the downloaded models, without the token that lies beside them
        "HF_HUB_OFFLINE": "1",  # without the teacher's proxy settings, asking the hub can stall for minutes
        "ABSA_OUTPUTS": folder,
        "ABSA_SCALE": "smoke",
        "ABSA_DEVICE": "cpu",
        "ABSA_OFFLINE": "1",
        "ABSA_PROGRESS": "0",
    }
    variables |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], folder)
    if os.name == "nt":  # Python cannot start there without it
        variables["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return variables
