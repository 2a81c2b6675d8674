"""The engine's exceptions. Each carries a code and its values, and `games.words` explains it."""

from typing import Any, NamedTuple


class Reason(NamedTuple):
    """Why something was refused, in no language: a code, and the values that its sentence needs."""

    code: str
    values: dict[str, Any]


def reason(code: str, **values: Any) -> Reason:
    return Reason(code, values)


class EngineError(ValueError):
    def __init__(self, why: Reason) -> None:
        super().__init__(why)
        self.reason = why


class BadSeed(EngineError):
    """The text is not a valid seed."""


class BadMove(EngineError):
    """The text is not in the move notation."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules forbid it in this position."""


class UnreadableReplay(EngineError):
    """The file cannot be parsed as a replay, or as the key set to check one with."""
