"""JSON for views that hold lazily translated text, such as a notice's."""

from typing import Any

import orjson
from django.utils.functional import Promise


def encode(view: Any) -> bytes:
    """Return a view as JSON, with its lazy text in the active language."""
    return orjson.dumps(view, default=_translate)


def _translate(value: object) -> str:
    if not isinstance(value, Promise):
        raise TypeError(type(value))
    return str(value)
