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
                    name="DailyResult",
                    fields=[
                        (
                            "game",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="+",
                                serialize=False,
                                to="games.game",
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("day", models.DateField()),
                        ("best", models.PositiveSmallIntegerField()),
                        ("best_ms", models.PositiveIntegerField()),
                    ],
                    options={
                        "db_table": "games_dailyresult",
                        "indexes": [
                            models.Index(
                                fields=["day", "-best", "best_ms", "user"], name="daily_table"
                            )
                        ],
                    },
                ),
            ]
        ),
        move_content_types("daily", "dailyresult"),
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.deal",
                    ),
                ),
                (
                    "is_closed",
                    models.BooleanField(
                        default=False, help_text="Its deal is known to be revealed."
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_closed", False)),
                        fields=["day"],
                        name="daily_deal_unclosed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="daily_attempt",
                        serialize=False,
                        to="games.race",
                    ),
                ),
                ("day", models.DateField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("day", "user"), name="one_attempt_a_day")
                ],
            },
        ),
        migrations.RunSQL(
            sql=[
                """
                INSERT INTO daily_dailydeal (day, deal_id, is_closed)
                SELECT day, id, NOT sealed FROM games_deal WHERE day IS NOT NULL
                """,
                """
                INSERT INTO daily_attempt (race_id, day, user_id)
                SELECT id, day, host_id FROM games_race WHERE day IS NOT NULL
                """,
                "UPDATE games_race SET shares_deal = TRUE WHERE day IS NOT NULL",
                "UPDATE games_deal SET reserved_for = 'daily' WHERE day IS NOT NULL",
            ],
            reverse_sql=[
                """
                UPDATE games_deal SET day =
                    (SELECT day FROM daily_dailydeal WHERE deal_id = games_deal.id)
                WHERE id IN (SELECT deal_id FROM daily_dailydeal)
                """,
                """
                UPDATE games_race SET day =
                    (SELECT day FROM daily_attempt WHERE race_id = games_race.id)
                WHERE id IN (SELECT race_id FROM daily_attempt)
                """,
            ],
        ),
    ]
