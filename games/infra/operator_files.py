"""Text files that an operator may put in the data directory. An edit takes effect at once."""

import logging
from functools import lru_cache
from pathlib import Path

import webencodings
from django.conf import settings

from games.errors import ServerFault

logger = logging.getLogger(__name__)


class UnreadableFile(ServerFault):
    pass


def exists(name: str) -> bool:
    return (settings.DATA_DIR / name).exists()


def read_text(name: str) -> str | None:
    """Return the text of a file in the data directory, or None if the file does not exist.

    The file is read as UTF-8, unless a byte order mark says otherwise.
    """
    path = settings.DATA_DIR / name
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    text, fault = _read(path, status.st_ctime_ns, status.st_size)
    if fault:
        raise UnreadableFile(fault)
    return text


@lru_cache(maxsize=16)
def _read(path: Path, changed: int, size: int) -> tuple[str, str]:
    """Read a file, and return (text, "") or, if it is unreadable, ("", an error message).

    `changed` and `size` only key the cache, so that an error is logged once per edit of the file.
    """
    remedy = "Whoever runs the site should save it as UTF-8."
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
        if "\0" not in text:
            return text, ""
    except UnicodeDecodeError:
        pass
    except OSError as error:
        remedy = f"{error.strerror}."
    fault = f"This site's {path.name} cannot be read. {remedy}"
    logger.error(fault)
    return "", fault
