"""Support for the Idempotency-Key header."""

import json
from collections.abc import Callable

import orjson
from django.http import HttpResponse
from django.utils.translation import gettext
from rest_framework.request import Request
from rest_framework.response import Response

from games.errors import Invalid
from games.infra.idempotency import Answer, run_idempotently
from games.models import User

MAX_KEY_LENGTH = 255


def idempotently(request: Request, user: User, create: Callable[[], Response]) -> HttpResponse:
    """Return `create()`'s response, or the stored one if the Idempotency-Key was used before."""
    key = request.headers.get("Idempotency-Key")
    if not key:
        return create()
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(
            {
                "Idempotency-Key": [
                    gettext("At most %(limit)s characters.") % {"limit": MAX_KEY_LENGTH}
                ]
            }
        )

    def act() -> Answer:
        response = create()
        return response.status_code, orjson.dumps(response.data)

    asked = json.dumps([request.path.rstrip("/"), request.data], sort_keys=True).encode()
    (status, body), is_repeat = run_idempotently(user, key, asked, act)
    headers = {"Idempotent-Replayed": "true"} if is_repeat else {}
    return HttpResponse(body, "application/json", status, headers=headers)
