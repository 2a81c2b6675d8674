from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from games.infra.commands import DataCommand
from games.invitations import services
from games.invitations.models import Invitation


class Command(DataCommand):
    help = "Make an invitation to the site and print its link, or list or withdraw invitations."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=14, help="How long it works: 14 days.")
        parser.add_argument("--uses", type=int, help="How many people it admits: any number.")
        parser.add_argument("--note", default="", help="Whom it is for, to show in the list.")
        other = parser.add_mutually_exclusive_group()
        other.add_argument("--list", action="store_true", help="List those that work, clubs' too.")
        other.add_argument("--withdraw", metavar="LINK", help="Withdraw one, by its link or code.")

    def handle(self, *args: Any, **options: Any) -> str:
        if not settings.BY_INVITATION:
            self.stderr.write("Anyone can join this site unless it has DUCHESS_SIGN_UP=invited.")
        origin = settings.PUBLIC_URL or settings.NETWORK_URL or "http://127.0.0.1:8000"
        if options["withdraw"] is not None:
            return self.withdraw(options["withdraw"])
        if options["list"]:
            lines = [
                f"{origin}{path}  {each}" for path, each in services.list_invitations().items()
            ]
            return "\n".join(lines) or "No invitation is open."
        invitation = self.create(options["days"], options["uses"], options["note"])
        people = {None: "any number of people", 1: "one person"}
        admitted = people.get(invitation.max_uses, f"{invitation.max_uses} people")
        return (
            f"{origin}{invitation.path}\n"
            f"It admits {admitted}, until {invitation.expires_at:%Y-%m-%d %H:%M} UTC."
        )

    def create(self, days: int, uses: int | None, note: str) -> Invitation:
        note = " ".join(note.split())
        if not 1 <= days <= Invitation.MAX_DAYS:
            raise CommandError(f"--days must be from 1 to {Invitation.MAX_DAYS}.")
        if uses is not None and not 1 <= uses <= Invitation.MAX_USES:
            raise CommandError(f"--uses must be from 1 to {Invitation.MAX_USES}.")
        if len(note) > Invitation.MAX_NOTE_LENGTH or not note.isprintable():
            raise CommandError(
                f"--note must be text of {Invitation.MAX_NOTE_LENGTH} characters at most."
            )
        return services.create_invitation(days=days, max_uses=uses, note=note)

    def withdraw(self, link: str) -> str:
        if services.withdraw_invitation(link):
            return "It is withdrawn, and those who have joined stay. A club's link is replaced."
        raise CommandError("There is no such invitation. --list shows those that are open.")
