"""Cleaning up links that were copied from a chat message or an email."""

import re
from urllib.parse import quote

_PUNCTUATION = " .,;:!?)]}>\"'`*_~|’”»›…。，、！？）」』\u00a0\u200b\u200e\u200f"
_MARKS = [re.escape(form) for mark in _PUNCTUATION for form in {mark, quote(mark)}]
_MAX_TRAILING_MARKS = 8
_TAIL = re.compile(f"(?:{'|'.join(_MARKS)}){{1,{_MAX_TRAILING_MARKS}}}\\Z", re.IGNORECASE)


def without_punctuation(link: str) -> str:
    """Strip trailing punctuation, such as a full stop or a closing bracket, from a link."""
    return link[:-100] + _TAIL.sub("", link[-100:])


def invite_code(text: str) -> str:
    """Return the code in an invitation's link as it might be pasted, or a bare code tidied."""
    code = text.strip().rpartition("invite=")[2].partition("&")[0].partition("#")[0]
    return without_punctuation(code).strip(_PUNCTUATION + "(<[‘“«").lower()
