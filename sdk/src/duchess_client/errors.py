from typing import Any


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
