"""Write files whole or not at all: `replacing` for a place that a user names, `atomic` for our own files."""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def locked(path: Path, purpose: str, wait: bool = True) -> Iterator[None]:
    """One process at a time works on `path`. The system releases the lock of one that is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f".{path.name}.{purpose}.lock")
    try:
        held = FileLock(lock).acquire(timeout=-1 if wait else 0)
    except Timeout:
        raise OSError(f"Another job is writing {path}. Wait for it, or choose another output.") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it on release instead
                lock.unlink()


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a scratch path. The file or folder written there becomes `path` only if the block succeeds."""
    path = path.resolve()
    scratch = path.with_name(f".absa-new-{path.name}")
    old = path.with_name(f".absa-old-{path.name}")

    def tidy() -> None:
        if old.exists() and not path.exists():
            old.rename(path)
        for leftover in (scratch, old):
            if leftover.is_dir():
                shutil.rmtree(leftover)
            leftover.unlink(missing_ok=True)

    with locked(path, "write"):
        tidy()  # after a writer that was killed
        try:
            yield scratch
            if scratch.is_dir() and path.is_dir():  # a folder cannot be renamed over another
                path.rename(old)
            scratch.replace(path)
        finally:
            tidy()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Like `atomic`, but what stands at `path` moves to a numbered name, unless it equals the new content.

    The new file or folder has the old one's mode from the start, so the scratch path may exist, empty.
    """
    path = path.expanduser().resolve()
    with atomic(path) as scratch:
        if path.exists():
            _create_like(path, scratch)
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
            if not _is_empty(path) and _content(path) != _content(scratch):
                kept = path.rename(_numbered(path))
                print(f"Kept the earlier {path.name} as {kept.name}.", file=sys.stderr)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _create_like(path: Path, scratch: Path) -> None:
    """An empty file or folder that its owner can write, and that others can read only if they can `path`."""
    mode = stat.S_IMODE(path.stat().st_mode)
    if path.is_dir():
        scratch.mkdir(mode | 0o700)
    elif path.is_file():
        scratch.touch(mode | 0o600)
    else:
        raise OSError(f"Cannot write {path}: it is neither a file nor a folder.")


def _is_empty(path: Path) -> bool:
    if path.is_dir():
        return not any(path.iterdir())
    return path.stat().st_size == 0


def _content(path: Path) -> dict[Path, str]:
    """The hash of a file, or the names in a folder with the hash of each file."""
    entries = [path, *path.rglob("*")]
    return {each.relative_to(path): sha256(each) if each.is_file() else "" for each in entries}


def _numbered(path: Path) -> Path:
    """The first free name among aspects.1.csv, aspects.2.csv and so on. A folder's number comes last."""
    suffix = path.suffix if path.is_file() else ""
    stem = path.name.removesuffix(suffix)
    number = 1
    while os.path.lexists(path.with_name(f"{stem}.{number}{suffix}")):
        number += 1
    return path.with_name(f"{stem}.{number}{suffix}")
