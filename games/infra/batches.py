import logging
from collections.abc import Callable, Iterable

from .db_errors import OUTAGE_ERRORS

logger = logging.getLogger(__name__)


def advance_each(advance: Callable[[str], object], row_ids: Iterable[str]) -> int:
    """Call `advance` on each id, and return how many calls succeeded.

    A failure is logged and the rest go on, unless it is a database outage.
    """
    advanced = 0
    for row_id in row_ids:
        try:
            advance(row_id)
            advanced += 1
        except OUTAGE_ERRORS:
            raise
        except Exception:
            logger.exception("%s failed for %s", advance.__name__, row_id)
    return advanced
