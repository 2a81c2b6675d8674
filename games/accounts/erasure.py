"""Deleting an account. Its races stay, since they are its opponents' too, but lose its name."""

from itertools import product

from games.infra.db import writing
from games.models import Race, Replay, User
from games.modes.series import services as series
from games.races import lobby

from . import tokens
from .selectors import user_view
from .services import refresh_races
from .signin import confirm_password

ERASED_NAME = "Deleted player"


def delete_account(user: User, password: str = "") -> None:
    if not user.guest:
        confirm_password(user, password)

    with writing():
        user.hosted_series.update(name="")
        # With their locks held, no race can finish, nor replay be stored, with the old name.
        races = Race.objects.filter(pk__in=user.games.values("race"))
        list(races.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        user.name, user.is_active = ERASED_NAME, False
        user.handle = None if user.guest else f"deleted {user.id}"
        user.is_staff = user.is_superuser = False
        user.last_login = None
        user.set_unusable_password()
        user.save()
        for guest, bot in product([True, False], repeat=2):  # all else that it may have been
            games = user.games.filter(user_at_finish__guest=guest, user_at_finish__bot=bot)
            games.update(user_at_finish=user_view(user) | {"guest": guest, "bot": bot})
        Replay.objects.filter(race__in=races).delete()  # each is signed anew when next asked for
        user.receipts.all().delete()
        tokens.revoke(user.tokens.all(), browsers_of=user)
    # Only now can no series seat them again.
    series.stop_all(user)
    lobby.leave_all(user)
    refresh_races(user)
