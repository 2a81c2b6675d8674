"""Reading a file that may hold one JSON object, or one on each line."""

import codecs
import io
import json
import re
from collections.abc import Iterator

from .sources import CHUNK_BYTES, READ_AT_MOST, Unreadable, read_up_to

_FIRST_LINE = re.compile(r"\s*+([^\r\n]*+)[\r\n]\s*+(.)")  # and what comes next
_WHOLE_OBJECT = re.compile(r"\{.*\}\s*")


def is_named_as_lines(source: str) -> bool:
    return re.search(r"\.(ndjson|jsonl)$|/api/v1/replays/?(\?|$)", source.lower()) is not None


def read_head(chunks: Iterator[bytes]) -> tuple[bytes, bool]:
    """The start of a file of many lines and True, or else the file and False."""
    head = b""
    while len(head) < READ_AT_MOST and (more := read_up_to(chunks, len(head) or CHUNK_BYTES)):
        head += more
        if lines := _FIRST_LINE.match(head.decode(json.detect_encoding(head), "ignore")):
            if _WHOLE_OBJECT.fullmatch(lines[1]) and lines[2] in "{\ufeff":
                return head, True
            return head + read_up_to(chunks, READ_AT_MOST - len(head)), False
    return head, False


def numbered_lines(chunks: Iterator[bytes], encoding: str) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, as UTF-8. Unicode's other line breaks may be in a seed."""
    number, rest, newlines = 0, "", io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in codecs.iterdecode(chunks, encoding):
            *lines, rest = (rest + newlines.decode(text)).split("\n")
            for line in lines:
                number += 1
                if line.strip():
                    yield number, line.encode()
            if len(rest) >= READ_AT_MOST:
                raise Unreadable(f"Line {number + 1} is over 16 MiB, which no replay is.")
    except UnicodeDecodeError:
        raise Unreadable(f"After line {number}, it is cut off or is not {encoding} text.") from None
    if rest.strip():
        yield number + 1, rest.encode()
