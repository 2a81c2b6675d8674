from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError


class DataCommand(BaseCommand):
    """A base command that turns a database error into advice on which settings to pass."""

    requires_system_checks = ()  # System checks are slow: they import every view.

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(
                f"Cannot use the database: {error}. "
                "Give this command the server's DUCHESS_DATA_DIR and DATABASE_URL."
            ) from None
