from typing import Any

from django.db import migrations

from games import clock


def stamp(apps: Any, schema_editor: Any) -> None:
    races = apps.get_model("games", "Race").objects.using(schema_editor.connection.alias)
    finished = races.filter(public=True, status="finished", deal__sealed=False).order_by("pk")
    last_id, now = "", clock.now_ms()
    while batch := list(finished.filter(pk__gt=last_id).only("starts_at", "ended_ms")[:500]):
        for race in batch:
            race.finish_stamp = min(clock.to_ms(race.starts_at) + race.ended_ms, now)
        races.bulk_update(batch, ["finish_stamp"])
        last_id = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("games", "0010_race_finish_stamp")]

    operations = [migrations.RunPython(stamp, migrations.RunPython.noop)]
