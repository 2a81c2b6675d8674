"""Drop the columns and models that each mode's first migration has taken over."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0029_shared_deals")]

    operations = [
        *(
            migrations.RemoveField("race", name)
            for name in (
                "practice",
                "ghost",
                "day",
                "series",
                "contest",
                "series_turn",
                "round",
                "quick",
                "rematch",
                "earlier_wins",
            )
        ),
        migrations.RemoveIndex("deal", "daily_deal_sealed"),
        migrations.RemoveField("deal", "day"),
        migrations.RemoveField("deal", "contest"),
        migrations.RemoveField("game", "contest_place"),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("sealed", True), ("shares_deal", False)),
                fields=("deal",),
                name="sealed_deal_serves_one_race",
            ),
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name)
                for name in (
                    "Challenge",
                    "ContestReplay",
                    "Contest",
                    "DailyResult",
                    "Entrant",
                    "Series",
                    "Ticket",
                )
            ]
        ),
    ]
