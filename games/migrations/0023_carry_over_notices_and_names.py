"""Bring what version 1.1 stored of sanctions and names under today's rules."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from django.db import migrations
from django.db.models import Q

from games.models.lookalikes import digests_of, look_alike, outline_of, outlines_of
from games.models.users import handle_for


def _rows(apps: Any, editor: Any, model: str) -> Any:
    return apps.get_model("games", model).objects.using(editor.connection.alias)


def _batches(rows: Any) -> Iterator[list[Any]]:
    last_id = ""
    while batch := list(rows.filter(pk__gt=last_id).order_by("pk")[:500]):
        last_id = batch[-1].pk
        yield batch


def make_notices_of_sanctions(apps: Any, editor: Any) -> None:
    notices = _rows(apps, editor, "Notice")
    told = _rows(apps, editor, "Sanction").exclude(kind="dismissal").exclude(message="")
    for batch in _batches(told):
        notices.bulk_create(
            notices.model(
                id=each.id,
                key=each.id,
                kind=each.kind,
                user_id=each.user_id,
                race_id=each.race_id,
                values={"message": each.message},
                created_at=each.created_at,
                read_at=each.read_at,
            )
            for each in batch
        )


def finish_removing_names(apps: Any, editor: Any) -> None:
    """Take removed names out of results. Their replays are signed anew when next asked for."""
    removals = _rows(apps, editor, "Sanction").exclude(removed_name="")
    forbidden = _rows(apps, editor, "RemovedName")
    for name in removals.filter(moderator__isnull=False).values_list("removed_name", flat=True):
        forbidden.bulk_create(map(forbidden.model, digests_of(name)), ignore_conflicts=True)
    for user in _rows(apps, editor, "User").filter(pk__in=removals.values("user")):
        games = _rows(apps, editor, "Game").filter(user=user)
        for guest, bot in product([True, False], repeat=2):
            shown = {"id": user.id, "name": user.name, "guest": guest, "bot": bot}
            games.filter(user_at_finish__guest=guest, user_at_finish__bot=bot).update(
                user_at_finish=shown
            )
        _rows(apps, editor, "Replay").filter(race__in=games.values("race")).delete()
        contests = games.values("race__contest")
        _rows(apps, editor, "ContestReplay").filter(contest__in=contests).delete()


def fold_account_names_anew(apps: Any, editor: Any) -> None:
    """Of two accounts that now fold alike, one keeps its handle, by which it is still found."""
    users = _rows(apps, editor, "User")
    accounts = users.filter(Q(is_active=True) | Q(banned=True), house_level=None)
    for batch in _batches(accounts.exclude(handle=None)):
        for user in batch:
            handle = handle_for(user.handle)
            if handle != user.handle and not users.filter(handle=handle).exists():
                users.filter(pk=user.pk).update(handle=handle)
            is_hidden = user.name.startswith("Player #")
            outline = outline_of(user.listed_name or (user.handle if is_hidden else user.name))
            if outline != user.outline:
                users.filter(pk=user.pk).update(outline=outline)


def mark_guests_named_like_accounts(apps: Any, editor: Any) -> None:
    users, notices = _rows(apps, editor, "User"), _rows(apps, editor, "Notice")
    accounts = defaultdict(list)
    for outline, name in users.exclude(handle=None).values_list("outline", "name"):
        accounts[outline].append(name)
    for batch in _batches(users.filter(Q(is_active=True) | Q(banned=True), handle=None)):
        for guest in batch:
            similar = (name for key in outlines_of(guest.name) for name in accounts.get(key, ()))
            if any(look_alike(guest.name, name) for name in similar):
                guest.name = f"{guest.name[:18].rstrip()} #{guest.id[:4]}"
                users.filter(pk=guest.pk).update(name=guest.name)
                notices.create(user=guest, other=guest, kind="name_marked", key="name")
            guest.outline = outline_of(guest.listed_name or guest.name)
        users.bulk_update(batch, ["outline"])


def recount_after_bans(apps: Any, editor: Any) -> None:
    """Make any refund that a restart had cut short. Only those whose rating changes are told."""
    games = _rows(apps, editor, "Game")
    still_counted = games.exclude(held="").filter(place=1, rating_after__isnull=False)
    victims = games.filter(race__in=still_counted.values("race"), held="")
    if before := dict(victims.values_list("user", "user__rating__shown")):
        why = "A moderator has held the result of a player who beat you."
        _rows(apps, editor, "Recount").create(ratings_before=before, why=why)


class Migration(migrations.Migration):
    dependencies = [("games", "0022_notices_and_removed_names")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            make_notices_of_sanctions,
            finish_removing_names,
            fold_account_names_anew,
            mark_guests_named_like_accounts,
            recount_after_bans,
        )
    ]
