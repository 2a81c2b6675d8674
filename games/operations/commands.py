"""The base of the `backup` and `restore` commands."""

import getpass
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from .backup_files import BackupError


class BackupCommand(BaseCommand):
    requires_system_checks = ()  # System checks are slow: they import every view.

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except PermissionError as error:
            raise CommandError(
                f"{error}. This command runs as the user {getpass.getuser()}. Use a folder that "
                "is open to that user, such as that of the nightly backups."
            ) from None
        except (BackupError, DatabaseError, ImproperlyConfigured, OSError) as error:
            raise CommandError(error) from None
