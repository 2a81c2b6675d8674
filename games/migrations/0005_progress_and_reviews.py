from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.progress import progress_after, progress_at
from games.engine.variants import VARIANTS

_COUNTS = ("cards_out", "reserve_left", "pass_number")


def count_progress(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Replay each game for its counts. Of its moves, only a live game's latest is read for them."""
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias)
    moves = apps.get_model("games", "Move").objects.using(alias)
    started = games.exclude(status="waiting").order_by("pk")
    columns = ("pk", "status", "race__deal__variant", "race__deal__seed")
    last_id = 0
    while batch := list(started.filter(pk__gt=last_id).values_list(*columns)[:500]):
        for last_id, status, variant, seed in batch:
            state = GameState.start(deal(VARIANTS[variant], seed), UndoRule.FULL)
            progress = progress_at(state.position)
            log = moves.filter(game=last_id).exclude(move="close").order_by("seq")
            for move in log.values_list("move", flat=True):
                before, state = state.position, state.play(move, 0)
                progress = progress_after(progress, before, move, state.position)
            counts = {name: getattr(progress, name) for name in _COUNTS}
            games.filter(pk=last_id).update(**counts)
            if status == "playing":
                log.filter(seq=state.seq).update(**counts)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_race_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="reviews",
            field=models.JSONField(
                default=list,
                help_text="Of each game so far. They are worked out before the result.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="cards_out",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="pass_number",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="game",
            name="reserve_left",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="move",
            name="cards_out",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="move",
            name="pass_number",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="move",
            name="reserve_left",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(count_progress, migrations.RunPython.noop),
    ]
