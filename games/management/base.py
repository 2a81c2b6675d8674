from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError


class DataCommand(BaseCommand):
    """A command that needs the site's database, and says so plainly if it has another."""

    requires_system_checks = ()  # they would load every page and route

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(
                f"Cannot use the database: {error}. "
                "Give this command the server's DUCHESS_DATA_DIR and DATABASE_URL."
            ) from None
