"""Parsing a replay file and validating its structure. `judge` checks its moves and results."""

import json
from collections import Counter
from typing import Any, NoReturn

from ..errors import UnreadableReplay
from ..game import UndoRule
from ..variants import VARIANTS
from ..views import Json

FORMAT = "duchess-replay/1"
MAX_REPLAY_BYTES = 16 * 1024 * 1024
MAX_PLAYERS = 64

_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
_REPLAY_FIELDS = {
    "variant": str, "seed": str, "commitment": str, "undo": str, "ended_ms": int, "players": list
}  # fmt: skip
_PLAYER_FIELDS = {
    "user": dict, "status": str, "place": int, "best": int, "best_ms": int, "moves": list
}  # fmt: skip
_FOREIGN_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"{\\rtf": "a rich-text document",
    b"<": "a web page or XML",
}


def read_replay(data: bytes) -> Json:
    """Parse a replay file and check its structure, or raise `UnreadableReplay`.

    A user may have re-saved the file, so accept UTF-8, -16 or -32, and any indentation or key
    order.
    """
    replay = read_json(data)
    if (
        isinstance(replay, list)
        and replay
        and isinstance(replay[0], dict)
        and "format" in replay[0]
    ):
        raise UnreadableReplay("This is a list of replays. `duchess verify` checks each of them.")
    if not isinstance(replay, dict) or "format" not in replay:
        raise UnreadableReplay(f"This is JSON, but not a replay: it has no format of {FORMAT!r}.")
    if replay["format"] != FORMAT:
        raise UnreadableReplay(f"The format is {str(replay['format'])[:40]!r}, not {FORMAT!r}.")
    _require_fields(replay, _REPLAY_FIELDS, "The replay")
    _require_choice(replay, "variant", list(VARIANTS))
    _require_choice(replay, "undo", list(UndoRule))
    if not 1 <= len(replay["players"]) <= MAX_PLAYERS:
        raise UnreadableReplay(f"A replay has 1 to {MAX_PLAYERS} players.")
    for index, player in enumerate(replay["players"]):
        _require_player(player, f"players[{index}]")
    return replay


def read_json(data: bytes) -> Any:
    """Parse JSON strictly, rejecting duplicate keys and fractions.

    On failure, raise `UnreadableReplay` with a message that says what the file seems to be.
    """
    if len(data) > MAX_REPLAY_BYTES:
        raise UnreadableReplay("The file is over 16 MiB, which no replay is.")
    for magic, kind in _FOREIGN_FILES.items():
        if data.lstrip().startswith(magic):
            raise UnreadableReplay(f"The file looks like {kind}, not JSON.")
    try:
        return json.loads(
            data.decode(json.detect_encoding(data)),
            object_pairs_hook=_object_without_duplicates,
            parse_float=_whole_number,
            parse_constant=_refuse_number,
        )
    except UnicodeDecodeError as error:
        if "end of data" in error.reason or "truncated" in error.reason:
            raise UnreadableReplay(_CUT_OFF) from None
        raise UnreadableReplay(
            f"The file is not UTF-8 or UTF-16 text (see byte {error.start}). Save it as UTF-8."
        ) from None
    except json.JSONDecodeError as error:
        raise UnreadableReplay(_explain(error)) from None
    except RecursionError:
        raise UnreadableReplay("The JSON is nested too deeply.") from None
    except UnreadableReplay:
        raise
    except ValueError:
        raise UnreadableReplay("The JSON holds a number that is too long.") from None


_CUT_OFF = "The file is cut off: it ends in the middle of the JSON. Download it again."


def _explain(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "The file is empty."
    unread = error.doc[error.pos :].strip()
    ran_out = error.msg.startswith("Unterminated string") or not any(c in unread for c in "]}")
    if error.doc.lstrip().startswith("{") and ran_out and error.msg != "Extra data":
        return _CUT_OFF
    return f"The file is not JSON: {error.msg} at line {error.lineno}, column {error.colno}."


def _object_without_duplicates(pairs: list[tuple[str, Any]]) -> Json:
    # Parsers disagree on which duplicate to keep, so one could show a value that was never signed.
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UnreadableReplay(f"The file has a duplicate key, {key[:40]!r}.")
    return members


def _whole_number(text: str) -> int:
    """Convert a JSON float to an int, or raise `UnreadableReplay` if it has a fraction.

    Some tools re-save 900 as 900.0, which is the same number and has the same signature.
    """
    number = float(text)
    if not number.is_integer():
        _refuse_number(text)
    return int(number)


def _refuse_number(text: str) -> NoReturn:
    raise UnreadableReplay(f"A replay holds whole numbers only, not {text[:24]}.")


def _require_fields(owner: Json, fields: dict[str, type], where: str) -> None:
    for name, kind in fields.items():
        if name not in owner:
            raise UnreadableReplay(f"{where} has no {name!r}.")
        if type(owner[name]) is not kind:
            raise UnreadableReplay(f"{where} needs {_KINDS[kind]} for {name!r}.")


def _require_choice(replay: Json, name: str, choices: list[str]) -> None:
    if replay[name] not in choices:
        raise UnreadableReplay(f"The replay's {name!r} must be one of {', '.join(choices)}.")


def _require_player(player: Any, where: str) -> None:
    if not isinstance(player, dict):
        raise UnreadableReplay(f"{where} must be an object.")
    _require_fields(player, _PLAYER_FIELDS, where)
    for index, entry in enumerate(player["moves"]):
        if type(entry) is not list or [type(part) for part in entry] != [str, int]:
            raise UnreadableReplay(f"{where}.moves[{index}] must be a move and its time in ms.")
