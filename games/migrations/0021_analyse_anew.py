from typing import Any

from django.db import migrations


def forget_analyses(apps: Any, schema_editor: Any) -> None:
    """Drop the analyses of earlier versions, which could misjudge a draw, a hint or a restart.

    Each is worked out anew when someone next asks for it.
    """
    apps.get_model("games", "Analysis").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0020_hints")]

    operations = [migrations.RunPython(forget_analyses, migrations.RunPython.noop)]
