"""What the engine refuses. Each message is written for a player."""


class EngineError(ValueError):
    pass


class BadSeed(EngineError):
    """The text cannot be a seed."""


class BadMove(EngineError):
    """The text is not in the move notation."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules forbid it here."""


class UnreadableReplay(EngineError):
    """The document is not a replay, so there is nothing to judge."""
