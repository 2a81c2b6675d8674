"""Stop the race clock at the site's last sign of life, so that upgrading costs no race any time."""

from typing import Any

from django.db import migrations
from django.db.models import Max

from games import clock


def stop_at_the_last_sign_of_life(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(editor.connection.alias)

    live = rows("Race").filter(due__isnull=False)
    signs = [clock.to_ms(made) for made in live.values_list("created_at", flat=True)]
    for race in live.filter(status="running"):
        last_move = rows("Move").filter(game__race=race).aggregate(ms=Max("ms", default=0))
        signs.append(clock.to_ms(race.starts_at) + last_move["ms"])
    signs += [clock.to_ms(at) for at in rows("Site").values_list("checked_at", flat=True)]
    signs += rows("Bulletin").order_by("-at").values_list("at", flat=True)[:1]
    if signs:
        rows("RaceClock").create(pk=1, race_ms=max(signs), beat_ms=max(signs), lag_ms=0)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_race_clock")]

    operations = [migrations.RunPython(stop_at_the_last_sign_of_life, migrations.RunPython.noop)]
