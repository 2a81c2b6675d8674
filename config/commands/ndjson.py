"""Splitting a file of many replays, whether it is NDJSON, a JSON array or concatenated JSON."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from .sources import CHUNK_BYTES, MAX_READ_BYTES, Unreadable, read_up_to

_FIRST_LINE = re.compile(r"\s*+([^\r\n]*+)[\r\n]\s*+(.)")  # also the next character
_WHOLE_OBJECT = re.compile(r"\{.*\}\s*")
_ARRAY = re.compile(r"\s*+\[\s*+[{\]]")
_INDENTED_OBJECTS = re.compile(r"[\r\n]\}\s*+\{")  # as `jq .` prints a stream
_BETWEEN_OBJECTS = re.compile(r"[\s\ufeff,\[\]]*")


class Entry(NamedTuple):
    """One replay from a file of many, with its location for error messages."""

    data: bytes  # as UTF-8
    line: int  # the line on which the replay starts
    position: int | None = None  # counted from 1; None if each replay has its own line

    @property
    def label(self) -> str:
        if self.position is None:
            return f"Line {self.line}"
        return f"Replay {self.position}, at line {self.line}"


Splitter = Callable[[Iterator[str]], Iterator[Entry]]


def is_named_as_lines(source: str) -> bool:
    """Return whether a file name or URL implies one replay on each line."""
    return re.search(r"\.(ndjson|jsonl)$|/api/v1/replays/?(\?|$)", source.lower()) is not None


def read_head(chunks: Iterator[bytes]) -> tuple[bytes, Splitter | None]:
    """Read enough of a file to tell whether it holds many replays. Return (bytes read, splitter).

    The splitter is the function that divides the file into replays. If there is only one replay,
    the splitter is None and the bytes are the whole file, up to the size limit.
    """
    head = b""
    while len(head) < MAX_READ_BYTES and (more := read_up_to(chunks, len(head) or CHUNK_BYTES)):
        head += more
        text = head.decode(json.detect_encoding(head), "ignore")
        if _ARRAY.match(text) or _INDENTED_OBJECTS.search(text):
            return head, split_objects
        lines = _FIRST_LINE.match(text)
        if lines and _WHOLE_OBJECT.fullmatch(lines[1]) and lines[2] in "{\ufeff":
            return head, split_lines
    return head, None


def decode(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """Decode the file, turning each line ending into `\\n`.

    An invalid byte is kept, so that only the replay that contains it is unreadable.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    return map(newlines.decode, codecs.iterdecode(chunks, encoding, "keep_as_bad_byte"))


def split_lines(texts: Iterator[str]) -> Iterator[Entry]:
    """Yield each line that is not blank.

    Only `\\n` ends a line, because a seed may contain Unicode's other line breaks.
    """
    number, rest = 0, ""
    for text in texts:
        *lines, rest = (rest + text).split("\n")
        for line in lines:
            number += 1
            if line.strip():
                yield Entry(_encode(line), number)
        if len(rest) >= MAX_READ_BYTES:
            raise Unreadable(f"Line {number + 1} is over 16 MiB, which no replay is.")
    if rest.strip():
        yield Entry(_encode(rest), number + 1)


def split_objects(texts: Iterator[str]) -> Iterator[Entry]:
    """Yield each value of a JSON array or of concatenated JSON, reading the file in pieces."""
    # This lenient decoder only finds where each value ends. `read_replay` validates it later.
    decoder = json.JSONDecoder(strict=False, parse_int=str)
    rest, line, open_arrays, positions = "", 1, 0, count(1)
    while True:
        gap = _BETWEEN_OBJECTS.match(rest)[0]  # type: ignore[index]
        rest, line = rest[len(gap) :], line + gap.count("\n")
        open_arrays += gap.count("[") - gap.count("]")
        try:
            _, end = decoder.raw_decode(rest)
        except RecursionError:
            raise Unreadable(f"The JSON at line {line} is nested too deeply.") from None
        except json.JSONDecodeError as error:
            if len(rest) < MAX_READ_BYTES and (more := _read_text(texts, len(rest))):
                rest += more
            elif rest or open_arrays:
                raise Unreadable(
                    f"At line {line + error.lineno - 1}, in replay {next(positions)}, it is cut "
                    "off or is not JSON. Only the replays before that one were checked."
                ) from None
            else:
                return
        else:
            yield Entry(_encode(rest[:end]), line, next(positions))
            rest, line = rest[end:], line + rest.count("\n", 0, end)


def _read_text(texts: Iterator[str], longer_than: int) -> str:
    read = ""
    for text in texts:
        read += text
        if len(read) > longer_than:
            break
    return read


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _keep_as_bad_byte(error: UnicodeError) -> tuple[str, int]:
    """Replace undecodable bytes with a surrogate, which `_encode` turns back into invalid UTF-8.

    This is a codec error handler. It drops a partial character at the end of the file.
    """
    assert isinstance(error, UnicodeDecodeError)
    is_cut_off = "end of data" in error.reason or "truncated" in error.reason
    return "" if is_cut_off else "\udcff", error.end


codecs.register_error("keep_as_bad_byte", _keep_as_bad_byte)
