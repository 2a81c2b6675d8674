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
                    name="Contest",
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
                                related_name="hosted_contests",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("name", models.CharField(blank=True, max_length=60)),
                        (
                            "status",
                            models.CharField(
                                choices=[("open", "Open"), ("finished", "Finished")],
                                default="open",
                                max_length=16,
                            ),
                        ),
                        ("seats", models.PositiveSmallIntegerField()),
                        ("keeps_hosts_seat", models.BooleanField()),
                        ("race_options", models.JSONField()),
                        ("closes_at", models.DateTimeField(help_text="No game begins after this.")),
                        ("finished_at", models.DateTimeField(null=True)),
                    ],
                    options={
                        "db_table": "games_contest",
                        "indexes": [
                            models.Index(fields=["created_at"], name="contest_age"),
                            models.Index(
                                condition=models.Q(("status", "open")),
                                fields=["closes_at"],
                                name="contest_open",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="ContestReplay",
                    fields=[
                        (
                            "contest",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="replay",
                                serialize=False,
                                to="contest.contest",
                            ),
                        ),
                        ("body", models.BinaryField()),
                    ],
                    options={
                        "db_table": "games_contestreplay",
                    },
                ),
            ]
        ),
        move_content_types("contest", "contest", "contestreplay"),
        migrations.AddField(
            model_name="contest",
            name="deal",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.deal",
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="contest_entry",
                        serialize=False,
                        to="games.race",
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="contest.contest",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="contest_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="Once the contest has finished.", null=True
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [
                    models.UniqueConstraint(fields=("contest", "user"), name="one_entry_per_user")
                ],
            },
        ),
        migrations.RunSQL(
            sql=[
                """
                UPDATE games_contest
                SET deal_id = (SELECT id FROM games_deal WHERE contest_id = games_contest.id)
                """,
                """
                INSERT INTO contest_entry (race_id, contest_id, user_id, place)
                SELECT id, contest_id, host_id,
                    (SELECT MAX(contest_place) FROM games_game WHERE race_id = games_race.id)
                FROM games_race WHERE contest_id IS NOT NULL
                """,
                "UPDATE games_race SET shares_deal = TRUE WHERE contest_id IS NOT NULL",
                "UPDATE games_deal SET reserved_for = 'contest' WHERE contest_id IS NOT NULL",
            ],
            reverse_sql=[
                """
                UPDATE games_deal SET contest_id =
                    (SELECT id FROM games_contest WHERE deal_id = games_deal.id)
                WHERE id IN (SELECT deal_id FROM games_contest)
                """,
                """
                UPDATE games_race SET contest_id =
                    (SELECT contest_id FROM contest_entry WHERE race_id = games_race.id)
                WHERE id IN (SELECT race_id FROM contest_entry)
                """,
                """
                UPDATE games_game SET contest_place =
                    (SELECT place FROM contest_entry WHERE race_id = games_game.race_id)
                WHERE race_id IN (SELECT race_id FROM contest_entry)
                """,
            ],
        ),
        migrations.AlterField(
            model_name="contest",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.deal"
            ),
        ),
    ]
