from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_held_seats(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A waiting rematch kept a seat for each player in its running score."""
    races = apps.get_model("games", "Race").objects.using(schema_editor.connection.alias)
    for race in races.filter(status="waiting", earlier_wins__isnull=False):
        races.filter(pk=race.pk).update(invited=list(race.earlier_wins))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_competition"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="attempts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="ready_until",
            field=models.BigIntegerField(
                help_text="If `ready` lasts only while a socket is open, in ms since 1970.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="hinted",
            field=models.BooleanField(default=False, help_text="Its one player took a hint."),
        ),
        migrations.AddField(
            model_name="race",
            name="invited",
            field=models.JSONField(default=list, help_text="In a rematch: whose seats are kept."),
        ),
        migrations.AddField(
            model_name="race",
            name="removed",
            field=models.JSONField(
                default=list, help_text="The ids of those whom the host put out."
            ),
        ),
        migrations.AlterField(
            model_name="race",
            name="earlier_wins",
            field=models.JSONField(
                help_text="In a rematch: the wins so far of everyone in the races before.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ready_until__isnull", False)),
                fields=["ready_until"],
                name="game_lapsing",
            ),
        ),
        migrations.RunPython(keep_held_seats, migrations.RunPython.noop),
    ]
