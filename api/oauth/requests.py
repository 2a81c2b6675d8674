"""Request serializers for the routes of apps."""

from rest_framework import serializers

from api.common.fields import Text
from api.common.shapes import Body


class NewApp(Body):
    name = Text(help_text="1 to 60 characters. Users are shown it when the app asks.")
    redirect_uris = serializers.ListField(
        child=Text(), max_length=100, help_text="1 to 10 exact addresses to send users back to."
    )

    example = {"name": "Club table", "redirect_uris": ["https://club.example/back"]}
