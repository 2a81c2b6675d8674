from django.db.backends.signals import connection_created

from .infra.db import configure_connection
from .infra.discovery import FeatureConfig, discover


class GamesConfig(FeatureConfig):
    default = True
    name = "games"

    def ready(self) -> None:
        connection_created.connect(configure_connection)
        discover("policy")
        discover("receivers")
