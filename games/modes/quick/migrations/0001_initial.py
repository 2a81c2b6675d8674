"""Take over this mode's data from the `games` app."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from games.infra.moving_models import move_content_types


class Migration(migrations.Migration):
    dependencies = [("games", "0029_shared_deals")]
    run_before = [("games", "0030_leave_modes_their_data")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Ticket",
                    fields=[
                        (
                            "user",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="ticket",
                                serialize=False,
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("rating", models.IntegerField()),
                        (
                            "since",
                            models.BigIntegerField(
                                help_text="In the future, while the player sits out."
                            ),
                        ),
                        ("lapses", models.BigIntegerField()),
                        (
                            "strikes",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="Matches called off in a row."
                            ),
                        ),
                        (
                            "race",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="games.race",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "games_ticket",
                        "indexes": [
                            models.Index(
                                condition=models.Q(("race", None)),
                                fields=["lapses"],
                                name="ticket_waiting",
                            )
                        ],
                    },
                ),
            ]
        ),
        move_content_types("quick", "ticket"),
        migrations.RunSQL(
            sql=[],
            reverse_sql=[
                "UPDATE games_race SET quick = TRUE WHERE kind = 'quick'",
            ],
        ),
    ]
