"""What a moderator can do, short of a ban."""

from games.accounts.events import user_renamed
from games.accounts.names import stand_in_name
from games.errors import Forbidden
from games.infra import bulletins
from games.infra.db import writing
from games.models import Race, Sanction, User
from games.races.locking import lock_race

from . import audit

Kind = Sanction.Kind


def warn(user: User, moderator: User, reason: str) -> None:
    audit.record(Kind.WARNING, user, moderator, "A moderator has warned you.", reason)


def take_name(
    user: User, moderator: User | None, reason: str, *, by_word_list: bool = False
) -> None:
    """Show a stand-in until they choose another. An account still signs in with the old one."""
    if user.house_level or not (user.is_active or user.banned):
        raise Forbidden("House bots and deleted accounts keep their names.")
    name = stand_in_name(user)
    done = f"You are now shown as {name}. You can choose a new name in Settings."
    if not user.guest:
        done += " Until you do, sign in with your old one."
    with writing():
        as_judged = User.objects.filter(pk=user.pk, name=user.name)
        listed_name = user.name if by_word_list else ""
        if not as_judged.update(name=name, listed_name=listed_name, renamed_at=None):
            return
        done = f"The name “{user.name}” was removed. {done}"
        audit.record(Kind.RENAME, user, moderator, done, reason, removed_name=user.name)
    user.refresh_from_db()
    user_renamed.announce(user=user)


def hide_lobby(race_id: str, moderator: User, reason: str) -> None:
    """It goes on, by link only."""
    with lock_race(race_id) as race:
        if not (race.public and race.status in Race.LIVE):
            raise Forbidden("That race is not listed: it is over, or is by link only.")
        if race.rated:
            raise Forbidden("A rated race has to be public. Rename or ban its player instead.")
        race.public = False
        bulletins.post("race", race.id, [bulletins.PUBLIC])
        done = "A moderator has taken your race off the public list. Its link still works."
        audit.record(Kind.HIDE_LOBBY, race.host, moderator, done, reason, race)
