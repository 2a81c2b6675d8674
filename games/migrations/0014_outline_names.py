from typing import Any

from django.db import migrations

from games.models.lookalikes import outline_of


def outline_names(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("games", "User").objects.using(schema_editor.connection.alias)
    accounts = users.filter(handle__isnull=False, house_level=None).exclude(
        is_active=False, banned=False
    )
    last_id = ""
    while batch := list(accounts.filter(pk__gt=last_id).order_by("pk").only("name")[:500]):
        for user in batch:
            user.outline = outline_of(user.name)
        users.bulk_update(batch, ["outline"])
        last_id = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("games", "0013_fair_play")]

    operations = [migrations.RunPython(outline_names, migrations.RunPython.noop)]
