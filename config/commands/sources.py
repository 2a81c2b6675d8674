"""Reading a command's input from a file, standard input or a URL."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from typing import BinaryIO, NamedTuple
from urllib.error import HTTPError
from urllib.request import urlopen

from games.infra.links import without_punctuation

CHUNK_BYTES = 64 * 1024
MAX_READ_BYTES = 16 * 1024 * 1024 + 1  # One byte past the limit shows that a file is too large.
_RACE_PAGE = re.compile(r"(https?://[^/]+)/((?:races|contests)/[^/?#]+)(?:/replay)?/?(?:[?#].*)?")
_BUNDLE_PAGE = re.compile(r"(https?://[^/]+)/((?:seasons|tournaments)/[^/?#]+)/?(?:[?#].*)?")
_SITE = re.compile(r"(https?://[^/]+)/?")


class Unreadable(Exception):
    pass


class Download(NamedTuple):
    chunks: Iterator[bytes]
    size: int | None


def read_source(source: str, kind: str) -> bytes:
    return read_up_to(open_source(source, kind).chunks, MAX_READ_BYTES)


def read_up_to(chunks: Iterator[bytes], size: int) -> bytes:
    """Read whole chunks until there are at least `size` bytes or the input ends."""
    data = bytearray()
    while len(data) < size and (chunk := next(chunks, b"")):
        data += chunk
    return bytes(data)


def open_source(source: str, kind: str) -> Download:
    """Open a path, a URL, or `-` for standard input. `kind` is "replay" or "keys"."""
    with _errors_as_unreadable():
        if source == "-":
            return Download(_chunks(sys.stdin.buffer), None)
        if source.lower().startswith(("http://", "https://")):
            return Download(_chunks(urlopen(_api_url(source, kind), timeout=30)), None)
        return Download(_chunks(Path(source).open("rb")), Path(source).stat().st_size or None)


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file, _errors_as_unreadable():
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


@contextmanager
def _errors_as_unreadable() -> Iterator[None]:
    try:
        yield
    except HTTPError as error:
        raise Unreadable(f"The server answered {error.code}. {_detail(error)}".strip()) from None
    except IncompleteRead:
        raise Unreadable("The download was cut off.") from None
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        raise Unreadable(f"{getattr(cause, 'strerror', None) or cause}.") from None


def _api_url(url: str, kind: str) -> str:
    """Convert the URL of a page, as pasted from a browser, to the API's URL for its data."""
    pasted, url = url, without_punctuation(url)
    if kind == "replay" and (page := _RACE_PAGE.fullmatch(url)):
        return f"{page[1]}/api/v1/{page[2]}/replay"
    if kind == "replay" and (page := _BUNDLE_PAGE.fullmatch(url)):
        return f"{page[1]}/api/v1/{page[2]}/bundle"
    if kind == "keys" and (site := _SITE.fullmatch(url)):
        return f"{site[1]}/api/v1/keys"
    return url if "/api/v1/" in url else pasted


def _detail(error: HTTPError) -> str:
    try:
        return "".join(filter(str.isprintable, json.loads(error.read(4096))["detail"]))
    except (ValueError, KeyError, TypeError):
        return ""
