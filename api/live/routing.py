from django.urls import re_path

from .consumer import RaceConsumer
from .events.consumer import EventConsumer

websocket_urlpatterns = [
    re_path(r"^ws/v1/races/(?P<race_id>[^/]+)/?$", RaceConsumer.as_asgi()),
    re_path(r"^ws/v1/events/?$", EventConsumer.as_asgi()),
    # Any other address is refused as a race that does not exist.
    re_path(r"", RaceConsumer.as_asgi(), {"race_id": ""}),
]
