"""Share out a machine's GPUs among the jobs of a sweep."""

import os
import re
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle

from filelock import FileLock, Timeout

from absa_utils.support.paths import work_folder


def gpus() -> list[str]:
    """The GPUs and MIG instances that ABSA_DEVICE allows, by names that CUDA_VISIBLE_DEVICES takes."""
    kind, _, number = (os.environ.get("ABSA_DEVICE") or "cuda").partition(":")
    if kind != "cuda":
        return []
    names = _visible()
    if not number:
        return names
    if int(number) >= len(names):
        raise ValueError(f"ABSA_DEVICE is cuda:{number}, but this machine shows {len(names)} GPUs.")
    return [names[int(number)]]


def _visible() -> list[str]:
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is not None:
        return [name.strip() for name in visible.split(",") if name.strip() not in ("", "-1")]
    names = []
    for card in re.split(r"(?m)^GPU ", subprocess.getoutput("nvidia-smi --list-gpus"))[1:]:
        instances = re.findall(r"MIG-[^)]+", card)
        names += instances or [card.split(":")[0]]
    return names


def allocation() -> str:
    """Where the names of GPUs hold: each machine, and each Slurm job on it, numbers its own from 0."""
    return f"{socket.gethostname()}-{os.environ.get('SLURM_JOB_ID', '')}"


@contextmanager
def own_gpu(slots: list[str]) -> Iterator[None]:
    """Snakemake limits how many jobs run, but does not give each a device. A GPU may have several slots."""
    for i, name in cycle(enumerate(slots)):
        slot = f"gpu-{allocation()}-{name.replace('/', '_')}-{slots[:i].count(name)}"
        with suppress(Timeout), FileLock(work_folder() / "locks" / slot, timeout=0.2):
            os.environ["CUDA_VISIBLE_DEVICES"] = name  # the job sees no other, so `cuda:1` becomes `cuda`
            os.environ["ABSA_DEVICE"] = os.environ.get("ABSA_DEVICE", "").partition(":")[0]
            yield
            return
    yield
