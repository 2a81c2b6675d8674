"""Text files that an operator may put in the data directory. An edit takes effect at once."""

from functools import lru_cache
from pathlib import Path

from charset_normalizer import from_bytes
from django.conf import settings


def read_text(name: str) -> str | None:
    """None if there is no such file."""
    path = settings.DATA_DIR / name
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except OSError:
        return None


@lru_cache(maxsize=16)
def _read(path: Path, modified: int, size: int) -> str:
    return str(from_bytes(path.read_bytes()).best() or "")
