import logging
import random
import time

from .errors import ApiError, Unreachable

logger = logging.getLogger("duchess_client")


class Backoff:
    """Exponential backoff with jitter. It gives up `patience` seconds after the first failure."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._give_up_at: float | None = None
        self._delay = 0.2

    def wait(self, cause: Exception) -> None:
        """Sleep until the next retry, or raise as `next_delay` does."""
        time.sleep(self.next_delay(cause))

    def next_delay(self, cause: Exception) -> float:
        """Return the seconds to wait before retrying.

        Raise instead if the error is permanent or the time for retries has run out.
        """
        if isinstance(cause, ApiError) and not cause.is_temporary:
            raise cause
        asked = cause.problem.get("retry_after", 0) if isinstance(cause, ApiError) else 0
        delay = asked + self._delay * random.uniform(0.5, 1)
        self._delay = min(self._delay * 2, 5)
        if self._give_up_at is None:
            logger.info("The server did not answer as it should (%r). Trying again.", cause)
        self._give_up_at = self._give_up_at or time.monotonic() + self._patience
        if time.monotonic() + delay > self._give_up_at:
            if isinstance(cause, ApiError):
                raise cause
            raise Unreachable(f"The server cannot be reached: {cause}") from cause
        return float(delay)
