"""The whole site as one ASGI application: pages, REST, websockets and recurring jobs."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These import models, which need Django to be set up first.
from api.common.gate import RequestGate  # noqa: E402
from api.live.routing import websocket_urlpatterns  # noqa: E402
from frontend.assets import ServeAssets  # noqa: E402

from .bounds import BoundRequests, lane_for  # noqa: E402
from .lifespan import lifespan  # noqa: E402

# Patterns are compiled on first use, and a broken one should stop the start.
lane_for("GET", "/api/v1/")
for route in websocket_urlpatterns:
    route.resolve("")

bounded_application = BoundRequests(django_application)
application = ProtocolTypeRouter(
    {
        "http": ServeAssets(RequestGate(bounded_application)),
        "websocket": URLRouter(websocket_urlpatterns),
        "lifespan": lifespan,
    }
)
