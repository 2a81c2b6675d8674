from importlib import import_module

from django.urls import re_path

from .live.consumer import RaceConsumer
from .live.events.consumer import EventConsumer

# In the order of the reference at /api/docs.
_FEATURES = [
    "accounts",
    "notices",
    "oauth",
    "profiles",
    "ratings",
    "deals",
    "races",
    "modes.rematch",
    "replays",
    "analysis",
    "bots",
    "modes.quick",
    "modes.challenge",
    "modes.contest",
    "modes.ghost",
    "modes.daily",
    "modes.series",
    "moderation",
    "schemas",
]

urlpatterns = [
    route for name in _FEATURES for route in import_module(f"api.{name}.urls").urlpatterns
]

websocket_urlpatterns = [
    re_path(r"^ws/v1/races/(?P<race_id>[^/]+)/?$", RaceConsumer.as_asgi()),
    re_path(r"^ws/v1/events/?$", EventConsumer.as_asgi()),
    # Any other address is refused as a race that does not exist.
    re_path(r"", RaceConsumer.as_asgi(), {"race_id": ""}),
]
