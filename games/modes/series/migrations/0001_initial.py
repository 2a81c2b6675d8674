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
                    name="Series",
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
                            "host",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="hosted_series",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("name", models.CharField(blank=True, max_length=60)),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("running", "Running"),
                                    ("finished", "Finished"),
                                    ("stopped", "Stopped"),
                                ],
                                default="running",
                                max_length=16,
                            ),
                        ),
                        ("rounds", models.PositiveSmallIntegerField()),
                        (
                            "end_early",
                            models.BooleanField(help_text="Once the leader cannot be caught."),
                        ),
                        ("deal_options", models.JSONField()),
                        ("race_options", models.JSONField()),
                        (
                            "void",
                            models.JSONField(
                                default=list, help_text="The ids of races that score nothing."
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "series",
                        "db_table": "games_series",
                        "indexes": [
                            models.Index(fields=["created_at"], name="series_age"),
                            models.Index(
                                condition=models.Q(("status", "running")),
                                fields=["id"],
                                name="series_running",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Entrant",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "series",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="entrants",
                                to="series.series",
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="entries",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("playing", "Playing"),
                                    ("asking", "Asking"),
                                    ("left", "Left"),
                                    ("removed", "Removed"),
                                ],
                                max_length=16,
                            ),
                        ),
                    ],
                    options={
                        "db_table": "games_entrant",
                        "ordering": ["id"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("series", "user"), name="one_entry_each"
                            )
                        ],
                    },
                ),
            ]
        ),
        move_content_types("series", "series", "entrant"),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="series_round",
                        serialize=False,
                        to="games.race",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="series.series",
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="Its order in the series, from 1."),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="A void round's number is used again."
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("series", "position"), name="one_round_per_position"
                    )
                ],
            },
        ),
        migrations.RunSQL(
            sql=[
                """
                INSERT INTO series_round (race_id, series_id, position, number)
                SELECT id, series_id, series_turn, round FROM games_race WHERE series_id IS NOT NULL
                """,
            ],
            reverse_sql=[
                """
                UPDATE games_race SET (series_id, series_turn, round) =
                    (SELECT series_id, position, number FROM series_round WHERE race_id = games_race.id)
                WHERE id IN (SELECT race_id FROM series_round)
                """,
            ],
        ),
    ]
