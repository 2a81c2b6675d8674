"""Links as they come out of a chat message or an email."""

import re
from urllib.parse import quote

_PUNCTUATION = " .,;:!?)]}>\"'`*_~|’”»›…。，、！？）」』\u00a0\u200b\u200e\u200f"
_MARKS = [re.escape(form) for mark in _PUNCTUATION for form in {mark, quote(mark)}]
_LONGEST_TAIL = 8  # marks
_TAIL = re.compile(f"(?:{'|'.join(_MARKS)}){{1,{_LONGEST_TAIL}}}\\Z", re.IGNORECASE)


def without_punctuation(link: str) -> str:
    """The link, less what ended the sentence, bracket or quotation around it."""
    return link[:-100] + _TAIL.sub("", link[-100:])
