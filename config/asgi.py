"""The whole site as one ASGI application: pages, REST, websockets and background tasks."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, which need Django to be set up first.
from api.common.gate import RequestGate  # noqa: E402
from api.urls import websocket_urlpatterns  # noqa: E402
from frontend.assets import ServeAssets  # noqa: E402

from .fair_share import FairShare  # noqa: E402
from .handler import PooledHandler  # noqa: E402
from .lifespan import lifespan  # noqa: E402

for route in websocket_urlpatterns:
    route.resolve("")  # patterns compile lazily, and a broken one should stop the start

django_application = PooledHandler()
application = ProtocolTypeRouter(
    {
        "http": ServeAssets(RequestGate(FairShare(django_application))),
        "websocket": URLRouter(websocket_urlpatterns),
        "lifespan": lifespan,
    }
)
