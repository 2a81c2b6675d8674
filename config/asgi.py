"""The whole site as one ASGI application: pages, REST, websockets and background tasks."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These import models, which need Django to be set up first.
from api.common.gate import BodyGate  # noqa: E402
from api.urls import websocket_urlpatterns  # noqa: E402
from frontend.assets import RememberAssets  # noqa: E402

from .lifespan import lifespan  # noqa: E402

for route in websocket_urlpatterns:
    route.resolve("")  # patterns compile lazily, and a broken one should stop the start

application = ProtocolTypeRouter(
    {
        "http": RememberAssets(BodyGate(django_application)),
        "websocket": URLRouter(websocket_urlpatterns),
        "lifespan": lifespan,
    }
)
