"""Secrets kept as files that only their owner can read."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock


def read_or_create(path: Path, generate: Callable[[], bytes]) -> bytes:
    """Return the secret stored at `path`, first writing one from `generate` if there is no file.

    Concurrent callers all get the same secret.
    """
    if not path.exists():
        with FileLock(path.with_name("keys.lock")):
            if not path.exists():
                replace(path, generate())
    return path.read_bytes()


def replace(path: Path, secret: bytes) -> None:
    with _draft(path, secret) as draft:
        draft.replace(path)


@contextmanager
def _draft(path: Path, secret: bytes) -> Iterator[Path]:
    """Yield a synced temporary file (mode 0600) with the secret, ready to be renamed to `path`."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(secret)
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
