"""Take over this mode's data from the `games` app."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.clock
import games.models.base
from games.infra.moving_models import move_content_types


class Migration(migrations.Migration):
    dependencies = [("games", "0029_shared_deals")]
    run_before = [("games", "0030_leave_modes_their_data")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Challenge",
                    fields=[
                        (
                            "id",
                            models.CharField(
                                default=games.models.base.new_id,
                                editable=False,
                                max_length=24,
                                primary_key=True,
                                serialize=False,
                            ),
                        ),
                        (
                            "created_at",
                            models.DateTimeField(default=games.clock.now, editable=False),
                        ),
                        (
                            "sender",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="challenges_sent",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "recipient",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="challenges_received",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("open", "Open"),
                                    ("accepted", "Accepted"),
                                    ("declined", "Declined"),
                                    ("withdrawn", "Withdrawn"),
                                    ("expired", "Expired"),
                                ],
                                default="open",
                                max_length=16,
                            ),
                        ),
                        ("rated", models.BooleanField()),
                        ("deal_options", models.JSONField()),
                        ("race_options", models.JSONField()),
                        (
                            "race",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="games.race",
                            ),
                        ),
                        ("expires_at", models.DateTimeField()),
                    ],
                    options={
                        "db_table": "games_challenge",
                        "indexes": [
                            models.Index(
                                condition=models.Q(("status", "open")),
                                fields=["expires_at"],
                                name="challenge_open",
                            )
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("status", "open")),
                                fields=("sender", "recipient"),
                                name="one_open_challenge",
                            )
                        ],
                    },
                ),
            ]
        ),
        move_content_types("challenge", "challenge"),
    ]
