"""The file of puzzles that come with the site. `manage.py make_puzzles` writes it."""

import json
from base64 import b32encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from games.engine.views import Json

FILE = Path(__file__).with_name("shipped.jsonl")


def _id_of(diagram: str) -> str:
    """Derive a puzzle's id from its position, so that its link is the same on every site."""
    return b32encode(sha256(diagram.encode()).digest()[:15]).decode().lower()


@cache
def shipped_puzzles() -> dict[str, Json]:
    """Return the file's puzzles by id."""
    puzzles = map(json.loads, FILE.read_bytes().splitlines())
    return {_id_of(each["diagram"]): each for each in puzzles}
