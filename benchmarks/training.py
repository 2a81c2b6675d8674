"""The benchmarks of playing alone: the bots' ratings, naming a habit, and the progress page."""

import math
import os
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations
from statistics import median
from time import perf_counter

import httpx

from games.bots.levels import LEVELS, play_at_mean_pace
from games.engine.deals import deal
from games.engine.variants import DUCHESS
from games.solver import jobs
from games.training.progress.habits import GAMES_FOR_A_HABIT, rank_habits
from tests.support.habits import HABITS, play_with_habit

from .table import Row
from .targets import product

_POINTS_PER_LOGIT = 170  # the scale of games.engine.ratings, for two well-known players
_PLAYERS_PER_HABIT = 1000


def _results(number: int) -> dict[int, tuple[int, int]]:
    opening, results = deal(DUCHESS, f"ladder {number}"), {}
    for level, moves in zip(LEVELS, jobs.moves_of_each_bot(opening, list(LEVELS)), strict=True):
        end = play_at_mean_pace(opening, level, moves)
        results[level] = (-end.best, end.best_ms)
    return results


async def ladder() -> list[Row]:
    """Race the levels on ordinary shuffles, and fit Bradley-Terry ratings with level 3 at 1500."""
    with ProcessPoolExecutor() as pool:
        races = list(pool.map(_results, range(int(os.environ.get("DEALS", 400)))))
    wins = {(a, b): sum(race[a] < race[b] for race in races) for a, b in permutations(LEVELS, 2)}
    strength = dict.fromkeys(LEVELS, 1.0)
    for _ in range(500):
        for level in LEVELS:
            others = [other for other in LEVELS if other != level]
            strength[level] = sum(wins[level, other] for other in others) / sum(
                (wins[level, other] + wins[other, level]) / (strength[level] + strength[other])
                for other in others
            )
    return [
        Row(
            f"Rating of bot level {level}, in {len(races)} races against each other level",
            1500 + _POINTS_PER_LOGIT * math.log(strength[level] / strength[3]),
            at_least=bot.rating - 25,
            at_most=bot.rating + 25,
        )
        for level, bot in LEVELS.items()
    ]


def _points(habit_and_number: tuple[str, int]) -> dict[str, int]:
    habit, seed = habit_and_number[0], f"habit {habit_and_number[1]}"
    return dict(jobs.study_game("duchess", seed, play_with_habit(habit, seed), (), None)["points"])


async def habits() -> list[Row]:
    """Each simulated player's 30 games are drawn, with replacement, from those of their habit."""
    deals, rows, rng = int(os.environ.get("DEALS", 100)), [], random.Random(1)
    for habit in HABITS:
        with ProcessPoolExecutor() as pool:
            games = list(pool.map(_points, [(habit, number) for number in range(deals)]))
        ranked = [
            rank_habits(rng.choices(games, k=GAMES_FOR_A_HABIT)) for _ in range(_PLAYERS_PER_HABIT)
        ]
        named = sum(each[0]["habit"] == habit for each in ranked) / _PLAYERS_PER_HABIT
        rows.append(Row(f"Planted habit named after 30 games: {habit}", 100 * named, "%", None, 80))
    return rows


async def progress_page() -> list[Row]:
    """Each visit follows one new game, so it also reads that game into the week's totals."""
    with product() as target:
        browsers = {games: httpx.Client(base_url=target.server.url) for games in (500, 5000)}
        first: dict[int, float] = {}
        later: dict[int, list[float]] = {games: [] for games in browsers}
        for games, browser in browsers.items():
            browser.cookies.update(target.store("regular", games))
            first[games] = _visit(browser)
        for _ in range(30):
            for games, browser in browsers.items():
                _play_one_game(browser)
                later[games].append(_visit(browser))
    few, many = median(later[500]), median(later[5000])
    return [
        Row("The progress page after a new game, at 500 games", few, " ms"),
        Row("  at 5,000 games", many, " ms"),
        Row("    against 500", many / few, "×", at_most=2),
        Row("  the first visit ever, at 500 games", first[500], " ms"),
        Row("  the first visit ever, at 5,000 games", first[5000], " ms"),
    ]


def _visit(browser: httpx.Client) -> float:
    began = perf_counter()
    browser.get("/progress", timeout=60).raise_for_status()
    return 1000 * (perf_counter() - began)


def _play_one_game(browser: httpx.Client) -> None:
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}

    def post(path: str, **body: object) -> httpx.Response:
        return browser.post(f"/api/v1/races{path}", json=body, headers=headers).raise_for_status()

    race_id = post("", seats=1, countdown_s=0).json()["id"]
    post(f"/{race_id}/ready")
    post(f"/{race_id}/moves", seq=1, move="stop")
