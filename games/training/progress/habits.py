"""Ranking a player's habits by what their mistakes have cost."""

from collections.abc import Mapping, Sequence

from games.engine.habits import Habit
from games.engine.views import Json

GAMES_FOR_A_HABIT, MIN_GAMES_FOR_A_HABIT = 30, 10


def rank_habits(points_by_game: Sequence[Mapping[str, int]]) -> list[Json]:
    """Return the habits that cost anything, the costliest first, or none if the games are few."""
    if len(points_by_game) < MIN_GAMES_FOR_A_HABIT:
        return []
    costs = {habit: [each[habit] for each in points_by_game if habit in each] for habit in Habit}
    return [
        {
            "habit": habit.value,
            "games": len(costs[habit]),
            "points_per_game": round(sum(costs[habit]) / len(points_by_game), 1),
        }
        for habit in sorted(Habit, key=lambda habit: -sum(costs[habit]))
        if costs[habit]
    ]
