"""What must be true before the first request: a current schema, and keys on record."""

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection


class CannotStart(Exception):
    pass


def prepare() -> None:
    try:
        django.setup()
        from games.services.keys import signing_key

        call_command("migrate", verbosity=0, interactive=False)
        signing_key()
    except ImproperlyConfigured as error:
        raise CannotStart(str(error)) from None
    except OSError as error:
        raise CannotStart(f"Cannot use the data directory (DUCHESS_DATA_DIR): {error}") from None
    except DatabaseError as error:
        raise CannotStart(f"Cannot use the database: {error}") from None
    connection.close()
