"""Reading what a user names: a file, standard input or a URL."""

import json
import re
import sys
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from games.infra.links import without_punctuation

_READ_AT_MOST = 16 * 1024 * 1024 + 1  # enough to know that it is too large
_RACE_PAGE = re.compile(r"(https?://[^/]+)/((?:races|contests)/[^/?#]+)(?:/replay)?/?(?:[?#].*)?")
_SITE = re.compile(r"(https?://[^/]+)/?")


class Unreadable(Exception):
    pass


def read_source(source: str, kind: str) -> bytes:
    try:
        if source == "-":
            return sys.stdin.buffer.read(_READ_AT_MOST)
        if source.lower().startswith(("http://", "https://")):
            with urlopen(_api_url(source, kind), timeout=30) as response:
                return bytes(response.read(_READ_AT_MOST))
        with Path(source).open("rb") as file:
            return file.read(_READ_AT_MOST)
    except HTTPError as error:
        raise Unreadable(f"The server answered {error.code}. {_detail(error)}".strip()) from None
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        raise Unreadable(f"{getattr(cause, 'strerror', None) or cause}.") from None


def _api_url(url: str, kind: str) -> str:
    """People paste the address in their browser, not the API's."""
    pasted, url = url, without_punctuation(url)
    if kind == "replay" and (page := _RACE_PAGE.fullmatch(url)):
        return f"{page[1]}/api/v1/{page[2]}/replay"
    if kind == "keys" and (site := _SITE.fullmatch(url)):
        return f"{site[1]}/api/v1/keys"
    return url if "/api/v1/" in url else pasted


def _detail(error: HTTPError) -> str:
    try:
        return "".join(filter(str.isprintable, json.loads(error.read(4096))["detail"]))
    except (ValueError, KeyError, TypeError):
        return ""
