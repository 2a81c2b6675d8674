from django.db import migrations

LIST_RESULTS = """
    INSERT INTO games_dailyresult (game_id, user_id, day, best, best_ms)
    SELECT game.id, game.user_id, race.day, game.best, game.best_ms
    FROM games_game game
    JOIN games_race race ON race.id = game.race_id
    JOIN games_user player ON player.id = game.user_id
    WHERE race.day IS NOT NULL AND race.status = 'finished' AND player.handle IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0008_daily_results")]

    operations = [migrations.RunSQL(LIST_RESULTS, "DELETE FROM games_dailyresult")]
