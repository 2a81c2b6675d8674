"""httpx with a longer timeout, since its own 5 s can pass on cores that many tests share."""

from functools import partial

import httpx

TIMEOUT_S = 60

Client = partial(httpx.Client, timeout=TIMEOUT_S)
get = partial(httpx.get, timeout=TIMEOUT_S)
head = partial(httpx.head, timeout=TIMEOUT_S)
post = partial(httpx.post, timeout=TIMEOUT_S)
stream = partial(httpx.stream, timeout=TIMEOUT_S)
