"""Say of a deal and its races that it is shared, without naming a mode."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0028_drop_version_1_0_fallbacks")]

    operations = [
        # These go first, so that going back restores them only after the columns' data.
        *(
            migrations.RemoveConstraint("race", name)
            for name in (
                "sealed_deal_serves_one_race",
                "one_try_a_day",
                "one_try_a_contest",
                "one_race_a_series_turn",
            )
        ),
        migrations.AddField(
            model_name="deal",
            name="reserved_for",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="A kind of race. While the deal is sealed, any number of that kind share it.",
                max_length=24,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="shares_deal",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Others play its sealed deal at other times.",
            ),
        ),
        migrations.AlterField(
            model_name="race",
            name="invited",
            field=models.JSONField(
                default=list, help_text="The ids of those whose seats are kept."
            ),
        ),
    ]
