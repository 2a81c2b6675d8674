from typing import Any


class DuchessError(Exception):
    """The base of every error that this package raises."""


class Unreachable(DuchessError):
    """The server gave no answer for as long as the client's `patience`."""


class Closed(DuchessError):
    """Another task closed the socket while this one was waiting on it."""


class ApiError(DuchessError):
    """The server refused. Act on `code`, and show `detail` to a person."""

    def __init__(self, problem: dict[str, Any]) -> None:
        self.problem = problem
        self.status: int | None = problem.get("status")
        self.code: str = problem["code"]
        self.detail: str = problem["detail"]
        super().__init__(f"{self.code}: {self.detail}")

    @property
    def is_temporary(self) -> bool:
        return self.code in ("unavailable", "rate_limited")
