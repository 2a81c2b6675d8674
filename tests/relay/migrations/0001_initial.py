from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0030_leave_modes_their_data")]

    operations = [
        migrations.CreateModel(
            "Relay",
            [
                (
                    "race",
                    models.OneToOneField(
                        "games.race",
                        models.CASCADE,
                        primary_key=True,
                        related_name="relay",
                        serialize=False,
                    ),
                ),
                ("team", models.CharField(max_length=20)),
                ("is_scored", models.BooleanField(default=False)),
            ],
        )
    ]
