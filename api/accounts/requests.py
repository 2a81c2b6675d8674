"""Request serializers for the routes of accounts."""

from rest_framework import serializers

from api.common.fields import Flag, OneOf, Text
from api.common.shapes import Body
from games.models.users import OVERLAY, Scope


class AsksForToken(Body):
    scopes = serializers.ListField(
        child=OneOf(Scope.values),
        min_length=1,
        max_length=len(Scope.values),
        required=False,
        allow_null=True,
        help_text="What the token may do. Without them, everything.",
    )


class Invited(Body):
    invite = Text(
        required=False,
        allow_null=True,
        max_length=500,
        help_text="On a site that is by invitation: an invitation's link or code, or a club's.",
    )


class NewGuest(AsksForToken, Invited):
    name = Text(required=False, allow_null=True, help_text="1 to 24 characters, or we pick one.")

    example = {"name": "Zoë"}


class Rename(Body):
    name = Text()

    example = {"name": "Zoë"}


class NewPreferences(Body):
    takes_challenges = Flag(required=False)
    appears_offline = Flag(required=False, help_text="Your public races are still listed.")
    language = Text(
        required=False,
        allow_null=True,
        max_length=35,
        help_text="A code such as `es`, or null to follow `Accept-Language`.",
    )

    example = {"appears_offline": True}


class Credentials(AsksForToken):
    name = Text(max_length=200)
    password = Text(max_length=1024)

    example = {"name": "Zoë", "password": "a long enough phrase"}


class NewUser(Credentials, Invited):
    bot = Flag(required=False)

    example = Credentials.example | {"bot": False}


class NewPassword(Body):
    password = Text(max_length=1024)
    new_password = Text(max_length=1024)

    example = {"password": "a long enough phrase", "new_password": "an even longer phrase"}


class Recovery(Body):
    name = Text(max_length=200)
    code = Text(max_length=200, help_text="In any case, with or without its dashes.")
    new_password = Text(max_length=1024)

    example = {
        "name": "Zoë",
        "code": "7K2M-9QXA-41HC-ZT8B",
        "new_password": "an even longer phrase",
    }


class PasswordCheck(Body):
    password = Text(max_length=1024)

    example = {"password": "a long enough phrase"}


class Confirmation(Body):
    password = Text(max_length=1024, required=False, help_text="A guest has none.")

    example = {"password": "a long enough phrase"}


class NewToken(Body):
    name = Text(help_text="1 to 60 characters, to know it by.")
    scopes = serializers.ListField(
        child=OneOf(["read", "play", OVERLAY]), min_length=1, max_length=2
    )

    example = {"name": "My bot", "scopes": ["read", "play"]}
