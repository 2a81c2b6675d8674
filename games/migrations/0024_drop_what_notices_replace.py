from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0023_carry_over_notices_and_names")]

    operations = [
        migrations.RemoveField(
            model_name="sanction",
            name="read_at",
        ),
        migrations.RemoveField(
            model_name="sanction",
            name="removed_name",
        ),
        migrations.RemoveField(
            model_name="user",
            name="has_notices",
        ),
        migrations.RemoveField(
            model_name="user",
            name="times_sanctioned",
        ),
    ]
