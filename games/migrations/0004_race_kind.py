from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

MARKS = {
    "quick": models.Q(quick=True),
    "daily": models.Q(day__isnull=False),
    "series": models.Q(series__isnull=False),
    "ghost": models.Q(ghost__isnull=False),
    "practice": models.Q(practice__isnull=False),
    "rematch": models.Q(earlier_wins__isnull=False),
}


def fill_in_kinds(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each kind was told by a column of its own."""
    races = apps.get_model("games", "Race").objects.using(schema_editor.connection.alias)
    for kind, mark in MARKS.items():
        races.filter(mark, kind="standard").update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_removals_hints_readiness"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="race", name="only_quick_matches_are_rated"),
        migrations.AddField(
            model_name="race",
            name="kind",
            field=models.CharField(
                default="standard",
                help_text="Names its policy: see games.races.kinds.",
                max_length=24,
            ),
        ),
        migrations.RunPython(fill_in_kinds, migrations.RunPython.noop),
    ]
