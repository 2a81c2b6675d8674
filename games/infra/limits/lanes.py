"""Lanes: classes of request that have their own threads, and so can delay only each other.

A view declares its lane with `@in_lane`. Any other request is a read or a write, by its method.
`config.bounds` enforces the numbers, and docs/deploying.md and docs/api.md list them.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from .shares import Share

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(eq=False)
class Lane:
    name: str
    threads: int
    max_pending: int  # requests that are running or waiting, in one worker
    share: Share  # one address's limit; most allow for a class of 150 behind one address
    has_short_jobs: bool = False  # see games.infra.interpreter


# Each thread holds a connection while it hashes, and PostgreSQL's pool has 16.
_HASHING_THREADS = min(max(1, (os.cpu_count() or 1) // 2), 4)

READS = Lane("reads", 3, 512, Share(4, 450), has_short_jobs=True)
WRITES = Lane("writes", 3, 512, Share(4, 450), has_short_jobs=True)
MOVES = Lane("moves", 8, 2000, Share(8, 450))
PASSWORDS = Lane("passwords", _HASHING_THREADS, 64 * _HASHING_THREADS, Share(1, 160))
SEARCHES = Lane("searches", 3, 128, Share(1, 160))
REVIEWS = Lane("reviews", 1, 128, Share(1, 160))
REPLAYS = Lane("replays", 3, 256, Share(4, 450), has_short_jobs=True)
TABLES = Lane("tables", 1, 128, Share(4, 450))
DOWNLOADS = Lane("downloads", 2, 128, Share(2, 8))


def in_lane(lane: Lane, *methods: str) -> Callable[[View], View]:
    """Return a decorator that assigns a view's requests to a lane, which has its own threads.

    It also works on a view class's method. If `methods` are given, only those HTTP methods use it.
    """

    def declare(view: View) -> View:
        vars(view)["lanes"] = dict.fromkeys(methods or ["*"], lane)
        return view

    return declare


def lane_of(view: Callable[..., Any] | None, method: str) -> Lane:
    """Return the lane (group of threads) to serve a request. `view` is None if no URL matched."""
    method = "GET" if method == "HEAD" else method
    handler = getattr(getattr(view, "view_class", None), method.lower(), None)
    declared: dict[str, Lane] = getattr(view, "lanes", {}) or getattr(handler, "lanes", {})
    return declared.get(method) or declared.get("*") or (READS if method == "GET" else WRITES)
