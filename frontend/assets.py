"""Static files, compressed at startup and served from memory by an ASGI middleware.

Their URLs have a prefix that is a hash of all the files. So browsers can cache them forever, and a
JavaScript module's relative imports stay within one version, without a build step.
"""

import asyncio
import gzip
import json
import mimetypes
import re
from collections.abc import Awaitable, Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, cast

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from games.infra.semaphores import PrioritySemaphore

_ADDRESS = re.compile(r"/static/(?:([0-9a-f]{12})/)?(.+)")
_MANIFEST = "frontend/manifest.webmanifest"
_CACHE_FOREVER = b"public, max-age=31536000, immutable"
# Every other static file is held in memory.
_NOT_SERVED = ["*.d.ts", "*.map", "redoc", "*-standalone-preset.js"]
# Use Python's built-in table, since the system's may map scripts to text/plain.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}


class Asset(NamedTuple):
    body: bytes
    compressed: dict[bytes, bytes]  # Keyed by content coding, smallest first.
    content_type: bytes
    etag: bytes


@cache
def assets() -> dict[str, Asset]:
    found = (each for finder in get_finders() for each in finder.list(_NOT_SERVED))
    files = {Path(name).as_posix(): Path(storage.path(name)) for name, storage in found}
    bodies = {name: path.read_bytes() for name, path in files.items()}
    bodies[_MANIFEST] = _with_site_name(bodies[_MANIFEST])
    return {name: _prepare(name, body) for name, body in bodies.items()} | catalogs()


def _with_site_name(manifest: bytes) -> bytes:
    """Return the web app manifest, so that a phone's home screen shows this site's own name."""
    fields = json.loads(manifest)
    if fields["name"] != settings.SITE_NAME:
        fields["name"] = fields["short_name"] = settings.SITE_NAME
    return json.dumps(fields).encode()


def catalogs() -> dict[str, Asset]:
    """Return Django's JavaScript catalog for each language, as if it were a static file."""
    view, found = JavaScriptCatalog.as_view(packages=["frontend"]), {}
    request = HttpRequest()
    request.method = "GET"
    for language in dict(settings.LANGUAGES).keys() - {"en"}:
        with translation.override(language):
            name = f"frontend/js/catalogs/{language}.js"
            found[name] = _prepare(name, b"".join(cast(HttpResponse, view(request))))
    return found


@cache
def version() -> str:
    listing = sorted(name.encode() + asset.etag for name, asset in assets().items())
    return sha256(b"".join(listing)).hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    """A storage that adds the version prefix to `{% static %}` URLs, unless DEBUG is on."""

    def url(self, name: str | None) -> str:
        return super().url(name) if settings.DEBUG else _versioned_url(name)


@cache
def _versioned_url(name: str | None) -> str:
    return StaticFilesStorage().url(f"{version()}/{name}")


class ServeAssets:
    def __init__(self, app: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self.app = app
        self._assets = catalogs() if settings.DEBUG else assets()
        self._slots = PrioritySemaphore(3)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = scope["method"] in ("GET", "HEAD") and _ADDRESS.fullmatch(scope["path"])
        if not address or not (asset := self._assets.get(address[2])):
            return await self.app(scope, receive, send)
        # A crowd of new visitors requests thousands of files at once. A short sleep between files
        # delays moves less than merely yielding to the event loop does.
        async with self._slots.slot(0):
            await asyncio.sleep(0.001)
        asked = dict(scope["headers"])
        headers = {
            # A URL with no version, or with another version, may serve different content later.
            b"cache-control": _CACHE_FOREVER if address[1] == version() else b"no-cache",
            b"etag": asset.etag,
            b"vary": b"Accept-Encoding",
        }
        status, body = 304, b""
        if asset.etag not in asked.get(b"if-none-match", b""):
            status, body = 200, asset.body
            accepted = re.findall(rb"\w+", asked.get(b"accept-encoding", b""))
            if coding := next((each for each in asset.compressed if each in accepted), None):
                body, headers[b"content-encoding"] = asset.compressed[coding], coding
            headers |= {
                b"content-type": asset.content_type,
                b"content-length": b"%d" % len(body),
                b"x-content-type-options": b"nosniff",
                b"access-control-allow-origin": b"*",
            }
        await send({"type": "http.response.start", "status": status, "headers": [*headers.items()]})
        await send({"type": "http.response.body", "body": body})
        return None


def _prepare(name: str, body: bytes) -> Asset:
    kind, compressed = _TYPES.get(Path(name).suffix, "text/plain"), {}
    # Use Brotli only for our own text files. Using it for all would slow startup.
    if name.startswith("frontend") and kind.startswith("text/"):
        compressed[b"br"] = brotli.compress(body, quality=10)
    compressed[b"gzip"] = gzip.compress(body, mtime=0)
    return Asset(
        body,
        {coding: data for coding, data in compressed.items() if len(data) < 0.9 * len(body)},
        f"{kind}; charset=utf-8".encode() if kind.startswith("text/") else kind.encode(),
        f'W/"{sha256(body).hexdigest()[:24]}"'.encode(),
    )
