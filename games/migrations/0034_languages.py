from typing import Any

from django.db import migrations, models

CODES = {
    "A moderator has held the result of a player who beat you.": "winner_held",
    "A moderator has released the held result of a player who beat you, so it counts.": "winner_released",
    "A player who beat you has been banned for cheating, so their wins no longer count.": "winner_banned",
}


def give_recounts_codes(apps: Any, schema_editor: Any) -> None:
    recounts = apps.get_model("games", "Recount").objects.using(schema_editor.connection.alias)
    for sentence, code in CODES.items():
        recounts.filter(why=sentence).update(why=code)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0033_plain_help_texts"),
    ]

    operations = [
        migrations.AddField(
            model_name="sanction",
            name="values",
            field=models.JSONField(
                default=dict,
                help_text="The message's code and values, to word it in the user's language.",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="If blank, the browser chooses.",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="recount",
            name="why",
            field=models.TextField(
                help_text="The code of the sentence for users whose ratings change."
            ),
        ),
        migrations.AlterField(
            model_name="sanction",
            name="message",
            field=models.TextField(help_text="What was done and why, in English, for the log."),
        ),
        migrations.RunPython(give_recounts_codes, migrations.RunPython.noop),
    ]
