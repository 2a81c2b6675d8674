import pkgutil
from importlib import import_module

from django.db.backends.signals import connection_created

from . import modes
from .infra.db import configure_connection
from .infra.discovery import FeatureConfig


class GamesConfig(FeatureConfig):
    default = True
    name = "games"

    def ready(self) -> None:
        connection_created.connect(configure_connection)
        # Importing these registers policies and receivers. Receivers run in this order, which
        # is that of their locks: a mode's before a race's.
        for module in pkgutil.walk_packages(modes.__path__, f"{modes.__name__}."):
            import_module(module.name)
        for feature in (
            "notices",
            "oauth",
            "races",
            "replays",
            "analysis",
            "moderation",
        ):
            import_module(f"games.{feature}.receivers")
