"""Take over this mode's data from the `games` app."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0029_shared_deals")]
    run_before = [("games", "0030_leave_modes_their_data")]

    operations = [
        migrations.CreateModel(
            name="Rematch",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rematch_details",
                        serialize=False,
                        to="games.race",
                    ),
                ),
                (
                    "earlier_race",
                    models.OneToOneField(
                        help_text="Null once this offer has been called off and replaced.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_offer",
                        to="games.race",
                    ),
                ),
                (
                    "earlier_wins",
                    models.JSONField(help_text="By user id: the wins in all the races before."),
                ),
            ],
        ),
        migrations.RunSQL(
            sql=[
                """
                INSERT INTO rematch_rematch (race_id, earlier_race_id, earlier_wins)
                SELECT race.id, earlier.id, COALESCE(race.earlier_wins, '{}')
                FROM games_race race LEFT JOIN games_race earlier ON earlier.rematch_id = race.id
                WHERE race.kind = 'rematch'
                """,
            ],
            reverse_sql=[
                """
                UPDATE games_race SET earlier_wins =
                    (SELECT earlier_wins FROM rematch_rematch WHERE race_id = games_race.id)
                WHERE id IN (SELECT race_id FROM rematch_rematch)
                """,
                """
                UPDATE games_race SET rematch_id =
                    (SELECT race_id FROM rematch_rematch WHERE earlier_race_id = games_race.id)
                WHERE id IN (SELECT earlier_race_id FROM rematch_rematch)
                """,
            ],
        ),
    ]
