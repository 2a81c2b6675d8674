from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_list_daily_results")]

    operations = [
        migrations.AddField(
            model_name="race",
            name="finish_stamp",
            field=models.BigIntegerField(
                help_text="If it is public: when its finish was stored, in ms since 1970.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("finish_stamp__isnull", False)),
                fields=["finish_stamp", "id"],
                name="race_by_finish",
            ),
        ),
    ]
