"""How many simulated people and programs are held, and how many are flagged."""

import random
from typing import Any, NamedTuple

from games.moderation import suspicion
from games.races.pace import measure
from games.solver import jobs
from tests.support import simulated

from .table import Row

_HONEST_GAMES, _PROGRAMS_GAMES = 2000, 500  # of each kind
_DEALS, _PLAYERS = 80, 500

# House bots' levels stand in for how well each chooses. From level 4, they try moves out.
_PEOPLE = list(simulated.PEOPLE.values())
_DISGUISED = [simulated.PROGRAMS["disguised as a person"]]
_PLAYERS_BY_LEVELS = {
    "people at levels 2 and 3": ((2, 3), _PEOPLE),
    "people between levels 3 and 4": ((3, 4), _PEOPLE),
    "people at level 4": ((4,), _PEOPLE),
    "level 5 at an even pace": ((5,), [simulated.PROGRAMS["at a second a move"]]),
    "level 5, disguised": ((5,), _DISGUISED),
    "level 3, disguised": ((3,), _DISGUISED),
}


class _Screened(NamedTuple):
    unevenness: float | None
    choices: int
    agreed: int


async def holds() -> list[Row]:
    def held(hand: Any, count: int, seed: str) -> int:
        return sum(measure(*game).is_impossible for game in simulated.games(hand, count, seed))

    honest = sum(held(hand, _HONEST_GAMES, name) for name, hand in simulated.PEOPLE.items())
    count = _HONEST_GAMES * len(simulated.PEOPLE)
    rows = [Row(f"Of {count:,} honest games, not held", count - honest, at_least=count)]
    for name, hand in simulated.PROGRAMS.items():
        share = 100 * held(hand, _PROGRAMS_GAMES, name) / _PROGRAMS_GAMES
        rows.append(Row(f"Games held, of a program {name}", share, "%"))
    return rows


async def flags() -> list[Row]:
    rng, rows = random.Random(17), []
    played = {level: _played_at(level) for level in (2, 3, 4, 5)}
    for name, (levels, hands) in _PLAYERS_BY_LEVELS.items():
        pools = [
            [
                _Screened(measure(game, simulated.play(game, hand, rng, moves)).unevenness, *found)
                for level in levels
                for game, moves, found in played[level]
            ]
            for hand in hands
        ]
        players = [rng.sample(rng.choice(pools), suspicion.GAMES_JUDGED) for _ in range(_PLAYERS)]
        for what, test in {"pace": suspicion.even_pace, "choices": suspicion.agreement}.items():
            # The site looks again after every game.
            flagged = sum(
                any(test(games[: end + 1]) for end in range(len(games))) for games in players
            )
            rows.append(Row(f"Flagged for {what}: {name}", 100 * flagged / _PLAYERS, "%"))
    return rows


def _played_at(level: int) -> list[tuple[Any, list[str], tuple[int, int]]]:
    played = []
    for number in range(_DEALS):
        game = simulated.opening("duchess", seed := f"fair play {number}")
        moves = jobs.bot_moves(game.opening, "safe", level, number, [])
        played.append((game, moves, jobs.screen_game("duchess", seed, moves)))
    return played
