from django.apps import AppConfig
from django.db.backends.signals import connection_created

from games.infra.db import limit_lock_waits


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        connection_created.connect(limit_lock_waits)
