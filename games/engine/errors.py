"""The engine's exceptions. Their messages are written to be shown to a player."""


class EngineError(ValueError):
    pass


class BadSeed(EngineError):
    """The text is not a valid seed."""


class BadMove(EngineError):
    """The text is not in the move notation."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules forbid it in this position."""


class UnreadableReplay(EngineError):
    """The file cannot be parsed as a replay, or as the key set to check one with."""
