"""Convert what version 1.0 stored, so that no code has to allow for it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import migrations
from django.utils.crypto import salted_hmac

from games.engine.deals import deal
from games.engine.errors import IllegalMove
from games.engine.game import GameState, UndoRule
from games.engine.progress import progress_after, progress_at
from games.engine.variants import VARIANTS

_SESSION_SALT = "django.contrib.sessions.SessionStore"
_AUTH_HASH_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
_OLD_BACKEND = "games.services.signin.LimitedBackend"
_NEW_BACKEND = "games.accounts.signin.LimitedBackend"


def _rows(apps: Any, editor: Any, model: str) -> Any:
    return apps.get_model(model).objects.using(editor.connection.alias)


def _secrets(editor: Any) -> list[str]:
    """List the secrets that sessions may be signed with. A backup's lies beside its database."""
    files = [settings.SECRET_KEY_FILE]
    if editor.connection.vendor == "sqlite":
        files.append(Path(editor.connection.settings_dict["NAME"]).with_name("secret.key"))
    return [settings.SECRET_KEY, *(file.read_text().strip() for file in files if file.exists())]


def rename_backend_in_sessions(apps: Any, editor: Any) -> None:
    """A session names its authentication backend by path, and is a guest's only key."""
    sessions, users = _rows(apps, editor, "sessions.Session"), _rows(apps, editor, "games.User")
    secrets = dict.fromkeys(_secrets(editor))
    for key, signed in list(sessions.values_list("pk", "session_data")):
        for secret in secrets:
            with suppress(signing.BadSignature):
                data = signing.loads(signed, secret, _SESSION_SALT, fallback_keys=[])
                if data.get("_auth_user_backend") == _OLD_BACKEND:
                    data["_auth_user_backend"] = _NEW_BACKEND
                # Version 1.0 dropped a secret that began with $, and used the generated one.
                if settings.SECRET_KEY.startswith("$") and secret != settings.SECRET_KEY:
                    if user := users.filter(pk=data.get("_auth_user_id")).first():
                        old, new = (
                            salted_hmac(_AUTH_HASH_SALT, user.password, each, algorithm="sha256")
                            for each in (secret, settings.SECRET_KEY)
                        )
                        held = data["_auth_user_hash"]
                        data["_auth_user_hash"] = held.replace(old.hexdigest(), new.hexdigest())
                    secret = settings.SECRET_KEY
                converted = signing.dumps(data, secret, _SESSION_SALT, compress=True)
                sessions.filter(pk=key).update(session_data=converted)
                break


def grant_moderate_for_change_user(apps: Any, editor: Any) -> None:
    """In version 1.0, `change_user` was the right to ban."""
    permissions = _rows(apps, editor, "auth.Permission").filter(content_type__app_label="games")
    old = permissions.filter(codename="change_user").first()
    if old is None:
        return
    report_type, _ = _rows(apps, editor, "contenttypes.ContentType").get_or_create(
        app_label="games", model="report"
    )
    new, _ = permissions.get_or_create(
        codename="moderate", defaults={"content_type": report_type, "name": "Can moderate players"}
    )
    new.user_set.add(*old.user_set.all())
    new.group_set.add(*old.group_set.all())


def count_cards_after_each_move(apps: Any, editor: Any) -> None:
    """Version 1.0 stored no counts with a move, which a ghost's progress bar needs."""
    moves = _rows(apps, editor, "games.Move").exclude(move="close")
    game_ids = sorted(set(moves.filter(cards_out=0).values_list("game", flat=True).iterator()))
    update = (
        "UPDATE games_move SET cards_out = %s, reserve_left = %s, pass_number = %s WHERE id = %s"
    )
    for first in range(0, len(game_ids), 500):
        batch = game_ids[first : first + 500]
        games = _rows(apps, editor, "games.Game").filter(pk__in=batch)
        fields = ("pk", "race__deal__variant", "race__deal__seed", "race__undo")
        terms = {key: rest for key, *rest in games.values_list(*fields)}
        log = (
            moves.filter(game__in=batch)
            .order_by("game", "seq")
            .values_list("game", "pk", "move", "ms")
        )
        counted = [
            row for key, own in groupby(log, itemgetter(0)) for row in _counts(own, *terms[key])
        ]
        with editor.connection.cursor() as cursor:
            cursor.executemany(update, counted)


def _counts(moves: Iterable[Any], variant: str, seed: str, undo: str) -> Iterator[tuple[int, ...]]:
    state = GameState.start(deal(VARIANTS[variant], seed), UndoRule(undo))
    progress = progress_at(state.position)
    with suppress(IllegalMove):  # one damaged log must not stop the upgrade
        for _, key, move, ms in moves:
            before, state = state.position, state.play(move, ms)
            progress = progress_after(progress, before, move, state.position)
            yield *progress, key


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_index_token_expiry"),
        ("sessions", "0001_initial"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            rename_backend_in_sessions,
            grant_moderate_for_change_user,
            count_cards_after_each_move,
        )
    ]
