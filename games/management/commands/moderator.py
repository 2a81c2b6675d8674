from typing import Any

from django.contrib.auth.models import Permission
from django.core.management.base import CommandError, CommandParser

from games.infra.commands import DataCommand
from games.models import User


class Command(DataCommand):
    help = "Let an account moderate at /admin/, or stop it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--remove", action="store_true", help="Take the right away.")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> str:
        user = User.objects.named(name)
        if user is None or not user.is_active:
            raise CommandError(f"No account is named {name}. Register it on the site first.")
        right = Permission.objects.get(content_type__app_label="games", codename="moderate")
        (user.user_permissions.remove if remove else user.user_permissions.add)(right)
        user.is_staff = user.is_superuser or bool(user.get_all_permissions())
        user.save(update_fields=["is_staff"])
        if user.has_perm("games.moderate"):
            return f"{user.name} can moderate at /admin/."
        return f"{user.name} is not a moderator."
