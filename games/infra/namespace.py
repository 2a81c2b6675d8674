"""The prefix of this site's Redis keys and channels."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from .db import separate_connection

_POSTGRESQL_IDENTITY = """
    SELECT system_identifier, oid FROM pg_control_system(), pg_database
    WHERE datname = current_database()
"""


@cache
def redis_prefix() -> str:
    """Return a prefix derived from the database's identity, so a restored copy gets its own."""
    with separate_connection() as database, database.cursor() as cursor:
        if database.vendor == "postgresql":
            identity = cursor.execute(_POSTGRESQL_IDENTITY).fetchone()
        else:
            file = Path(database.settings_dict["NAME"])
            identity = (file.name, file.stat().st_ino)
    return f"duchess.{sha256(repr(identity).encode()).hexdigest()[:12]}."
