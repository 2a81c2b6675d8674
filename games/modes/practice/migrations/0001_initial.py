"""Take over this mode's data from the `games` app."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def _tables(apps: Any, editor: Any) -> list[Any]:
    return [
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("games.Race", "practice.Practice")
    ]


def copy_from_races(apps: Any, editor: Any) -> None:
    races, rows = _tables(apps, editor)
    sources = races.filter(kind="practice").values_list("pk", "practice")
    rows.bulk_create(
        (
            rows.model(
                race_id=key,
                source_race_id=source["race"],
                source_user_id=source["user"],
                seq=source["seq"],
            )
            for key, source in sources
        ),
        batch_size=200,
    )


def copy_to_races(apps: Any, editor: Any) -> None:
    races, rows = _tables(apps, editor)
    for row in rows.all():
        races.filter(pk=row.pk).update(
            practice={"race": row.source_race_id, "user": row.source_user_id, "seq": row.seq}
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0029_shared_deals")]
    run_before = [("games", "0030_leave_modes_their_data")]

    operations = [
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="practice_details",
                        serialize=False,
                        to="games.race",
                    ),
                ),
                (
                    "source_race",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.race",
                    ),
                ),
                (
                    "source_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seq",
                    models.PositiveSmallIntegerField(help_text="How many of its moves are copied."),
                ),
            ],
        ),
        migrations.RunPython(copy_from_races, copy_to_races),
    ]
