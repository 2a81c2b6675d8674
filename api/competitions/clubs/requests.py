"""Request serializers for the routes of clubs."""

from api.common import examples
from api.common.fields import Flag, OneOf, Text
from api.common.shapes import Body
from games.competitions.clubs.models import Announcement, Membership


class NewClub(Body):
    name = Text(help_text="Up to 60 characters.")
    time_zone = Text(help_text="An IANA name. Its seasons keep their hour on this zone's clocks.")
    listed = Flag(default=False, help_text="Whether anyone may find it, see its races and join it.")

    example = {"name": "Tuesday club", "time_zone": "Europe/London"}


class ClubChange(Body):
    name = Text(required=False)
    time_zone = Text(required=False, help_text="Nights that are already planned do not move.")
    listed = Flag(
        required=False, help_text="Whether anyone may find it, see its races and join it."
    )
    announcement = Text(
        required=False, help_text=f"Up to {Announcement.MAX_LENGTH} characters. Blank unpins it."
    )

    example = {"announcement": "Bring a friend next week."}


class ClubJoin(Body):
    invite = Text(required=False, allow_null=True, help_text="A listed club needs none.")

    example = {"invite": "q4hzx7tkw2nc5bjs6ry3dmvf"}


class NewOwner(Body):
    user = Text(help_text="A member's id.")

    example = {"user": examples.USER_ID}


class RoleChange(Body):
    role = OneOf(Membership.Role.values)

    example = {"role": "organiser"}


class NewMember(Body):
    name = Text()

    example = {"name": "Margaret"}


class PrintedCode(Body):
    code = Text(max_length=200, help_text="Case, spaces and hyphens do not matter.")

    example = {"code": "7K2M-9QXA-41HC-ZT8B"}
