"""Operations for migrations that move models out of the `games` app. Their tables stay."""

from typing import Any

from django.db import migrations


def move_content_types(app_label: str, *models: str) -> migrations.RunPython:
    """Return an operation that keeps permissions and the admin's log attached to moved models."""

    def move(old: str, new: str) -> Any:
        def run(apps: Any, editor: Any) -> None:
            types = apps.get_model("contenttypes.ContentType").objects.using(
                editor.connection.alias
            )
            types.filter(app_label=old, model__in=models).update(app_label=new)

        return run

    return migrations.RunPython(move("games", app_label), move(app_label, "games"))
