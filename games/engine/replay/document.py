"""Parsing a replay file and validating its structure. `judge` checks its moves and results."""

import json
from collections import Counter
from typing import Any, NoReturn

from ..errors import Reason, UnreadableReplay, reason
from ..game import UndoRule
from ..variants import VARIANTS
from ..views import Json

FORMAT = "duchess-replay/1"
BUNDLE_FORMAT = "duchess-bundle/1"
MAX_REPLAY_BYTES = 16 * 1024 * 1024
MAX_PLAYERS = 64

_KINDS = {str: "needs_text", int: "needs_number", list: "needs_list", dict: "needs_object"}
_REPLAY_FIELDS = {
    "variant": str, "seed": str, "commitment": str, "undo": str, "ended_ms": int, "players": list
}  # fmt: skip
_PLAYER_FIELDS = {
    "user": dict, "status": str, "place": int, "best": int, "best_ms": int, "moves": list
}  # fmt: skip
_FOREIGN_FILES = {
    b"%PDF": "is_pdf",
    b"PK\x03\x04": "is_zip",
    b"\x1f\x8b": "is_gzip",
    b"\x89PNG": "is_image",
    b"\xff\xd8\xff": "is_image",
    b"{\\rtf": "is_rich_text",
    b"<": "is_markup",
}


def read_replay(data: bytes) -> Json:
    """Parse a replay file and check its structure, or raise `UnreadableReplay`.

    A user may have re-saved the file, so accept UTF-8, -16 or -32, and any indentation or key
    order.
    """
    return check_replay(read_json(data))


def check_replay(replay: Any) -> Json:
    """Return parsed JSON if it has the structure of a replay, or raise `UnreadableReplay`."""
    if (
        isinstance(replay, list)
        and replay
        and isinstance(replay[0], dict)
        and "format" in replay[0]
    ):
        raise UnreadableReplay(reason("list_of_replays"))
    if not isinstance(replay, dict) or "format" not in replay:
        raise UnreadableReplay(reason("no_format", format=repr(FORMAT)))
    if replay["format"] == BUNDLE_FORMAT:
        raise UnreadableReplay(reason("is_bundle"))
    if replay["format"] != FORMAT:
        raise UnreadableReplay(
            reason("wrong_format", found=repr(str(replay["format"])[:40]), format=repr(FORMAT))
        )
    _require_fields(replay, _REPLAY_FIELDS, "")
    _require_choice(replay, "variant", list(VARIANTS))
    _require_choice(replay, "undo", list(UndoRule))
    if not 1 <= len(replay["players"]) <= MAX_PLAYERS:
        raise UnreadableReplay(reason("player_count", limit=MAX_PLAYERS))
    for index, player in enumerate(replay["players"]):
        _require_player(player, f"players[{index}]")
    return replay


def read_json(data: bytes, max_bytes: int = MAX_REPLAY_BYTES) -> Any:
    """Parse JSON strictly, rejecting duplicate keys and fractions.

    On failure, raise `UnreadableReplay` with a reason that says what the file seems to be.
    """
    if len(data) > max_bytes:
        raise UnreadableReplay(reason("file_too_large"))
    for magic, kind in _FOREIGN_FILES.items():
        if data.lstrip().startswith(magic):
            raise UnreadableReplay(reason(kind))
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
        raise UnreadableReplay(reason("not_unicode", byte=error.start)) from None
    except json.JSONDecodeError as error:
        raise UnreadableReplay(_explain(error)) from None
    except RecursionError:
        raise UnreadableReplay(reason("nested_too_deeply")) from None
    except UnreadableReplay:
        raise
    except ValueError:
        raise UnreadableReplay(reason("number_too_long")) from None


_CUT_OFF = reason("cut_off")


def _explain(error: json.JSONDecodeError) -> Reason:
    if not error.doc.strip():
        return reason("empty_file")
    unread = error.doc[error.pos :].strip()
    ran_out = error.msg.startswith("Unterminated string") or not any(c in unread for c in "]}")
    if error.doc.lstrip().startswith("{") and ran_out and error.msg != "Extra data":
        return _CUT_OFF
    return reason("not_json", line=error.lineno, column=error.colno)


def _object_without_duplicates(pairs: list[tuple[str, Any]]) -> Json:
    # Parsers disagree on which duplicate to keep, so one could show a value that was never signed.
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UnreadableReplay(reason("duplicate_key", key=repr(key[:40])))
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
    raise UnreadableReplay(reason("fraction", number=text[:24]))


def _require_fields(owner: Json, fields: dict[str, type], prefix: str) -> None:
    for name, kind in fields.items():
        if name not in owner:
            raise UnreadableReplay(reason("missing_field", field=repr(prefix + name)))
        if type(owner[name]) is not kind:
            raise UnreadableReplay(reason(_KINDS[kind], field=repr(prefix + name)))


def _require_choice(replay: Json, name: str, choices: list[str]) -> None:
    if replay[name] not in choices:
        raise UnreadableReplay(reason("bad_choice", field=repr(name), choices=", ".join(choices)))


def _require_player(player: Any, where: str) -> None:
    if not isinstance(player, dict):
        raise UnreadableReplay(reason("needs_object", field=repr(where)))
    _require_fields(player, _PLAYER_FIELDS, f"{where}.")
    for index, entry in enumerate(player["moves"]):
        if type(entry) is not list or [type(part) for part in entry] != [str, int]:
            raise UnreadableReplay(reason("needs_timed_move", field=f"{where}.moves[{index}]"))
