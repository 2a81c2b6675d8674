"""Which database this is. Each look at `django.db.connection` costs a search for the thread's."""

from functools import cache

from django.db import connection


@cache
def is_sqlite() -> bool:
    """Or else it is PostgreSQL."""
    return connection.vendor == "sqlite"
