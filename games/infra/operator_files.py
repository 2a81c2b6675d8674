"""Text files that an operator may put in the data directory. An edit takes effect at once."""

import logging
from functools import lru_cache
from pathlib import Path

import webencodings
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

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
    text, os_error = _read(path, status.st_ctime_ns, status.st_size)
    if text is None:
        raise UnreadableFile(_why_unreadable(path, os_error))
    return text


@lru_cache(maxsize=16)
def _read(path: Path, changed: int, size: int) -> tuple[str | None, str | None]:
    """Read a file, and return its text or None, and any error that the system gave.

    `changed` and `size` only key the cache, so that an error is logged once per edit of the file.
    """
    os_error = None
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
        if "\0" not in text:
            return text, None
    except UnicodeDecodeError:
        pass
    except OSError as error:
        os_error = error.strerror
    with translation.override("en"):
        logger.error(_why_unreadable(path, os_error))
    return None, os_error


def _why_unreadable(path: Path, os_error: str | None) -> str:
    fault = gettext("This site's %(file)s cannot be read.") % {"file": path.name}
    remedy = (
        f"{os_error}." if os_error else gettext("Whoever runs the site should save it as UTF-8.")
    )
    return f"{fault} {remedy}"
