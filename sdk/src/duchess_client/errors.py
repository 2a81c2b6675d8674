from typing import Any

from .engine.errors import Reason


class DuchessError(Exception):
    """The base of every error that this package raises."""


class Unreachable(DuchessError):
    """The server did not answer, and the client has stopped retrying."""


class Closed(DuchessError):
    """Another task closed the socket while this one was waiting on it."""


class ApiError(DuchessError):
    """The server refused the request. Branch on `code`, and show `detail` to the user."""

    def __init__(self, problem: dict[str, Any]) -> None:
        self.problem = problem
        self.status: int | None = problem.get("status")
        self.code: str = problem["code"]
        self.detail: str = problem["detail"]
        super().__init__(f"{self.code}: {self.detail}")

    @property
    def is_temporary(self) -> bool:
        return self.code in ("unavailable", "rate_limited")


class RuleError(DuchessError, ValueError):
    """A move, a seed or a replay file was refused here, with no server."""


def in_words(why: Reason) -> str:
    """Spell out one of the engine's codes, with its values."""
    values = [
        f"{name}: {in_words(value) if isinstance(value, Reason) else value}"
        for name, value in why.values.items()
        if value is not None
    ]
    return why.code.replace("_", " ") + (f" ({', '.join(values)})" if values else "")
