from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0016_when_analyses_are_asked_for")]

    operations = [migrations.RenameModel("Notice", "Bulletin")]
