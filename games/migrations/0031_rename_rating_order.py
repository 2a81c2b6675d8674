"""Rename `Race.rating_turn` to `rating_order`."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0030_leave_modes_their_data")]

    operations = [
        migrations.RemoveConstraint("race", "one_race_a_rating_turn"),
        migrations.RenameField("race", "rating_turn", "rating_order"),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("rating_order__isnull", False)),
                fields=("rating_order",),
                name="unique_rating_order",
            ),
        ),
    ]
