"""The benchmarks of a game's review, with every card in sight and without."""

import itertools
import random
from collections.abc import Callable
from functools import cache
from statistics import mean
from time import process_time
from typing import NamedTuple

from games.engine import rules
from games.engine.deals import deal
from games.engine.moves import STOP, Move
from games.engine.variants import VARIANTS
from games.engine.views import Json
from games.solver import beam, exhaustive, jobs
from games.solver.chances import Chance
from games.solver.compiled import zeros
from games.solver.hindsight import find_turning_point
from games.solver.history import Stage, stages_of
from games.solver.packing import pack_later
from games.solver.review import review
from tests.support.reference import reference

from .table import Row

# Each run imagines other games. The product's is 0.
_SECOND_RUN, _PLAYERS_RUN, _JUDGES_RUN = 1, 2, 3
_JUDGED_GAMES = 3000
_BLUNDER = 15


class Lost(NamedTuple):
    stages: list[Stage]
    of_deal: Json


@cache
def _lost_games(variant: str, each_level: int) -> list[Lost]:
    """Games that house bots lost, on deals that can be won."""
    jobs.compile_all()

    def lost_by(level: int, number: int) -> Lost | None:
        seed = f"review {level} {number}"
        opening = deal(VARIANTS[variant], seed)
        moves = jobs.bot_moves(opening, "full", level, number, [])
        of_deal = moves[-1] == STOP and jobs.analyse_deal(variant, seed, [])
        return Lost(stages_of(opening, moves), of_deal) if of_deal and of_deal["winnable"] else None

    found: list[Lost] = []
    for level in (2, 3):
        games = (lost_by(level, number) for number in itertools.count())
        found += itertools.islice(filter(None, games), each_level)
    return found


def _timed(work: Callable[[Lost], Json], games: list[Lost]) -> tuple[list[Json], list[float]]:
    results, seconds = [], []
    for game in games:
        began = process_time()
        results.append(work(game))
        seconds.append(process_time() - began)
    return results, seconds


async def hindsight() -> list[Row]:
    rows = []
    for variant, each_level in (("duchess", 40), ("demon", 10)):
        games = _lost_games(variant, each_level)
        found, seconds = _timed(lambda game: find_turning_point(*game), games)
        named = 100 * mean(each["losing_move"] is not None for each in found)
        rows += [
            Row(
                f"{len(games)} lost games of {variant}: losing move named", named, "%", at_least=75
            ),
            Row("  mean CPU", mean(seconds), " s", 1),
            Row("  most CPU", max(seconds), " s", 3),
        ]
    positions, losses = _search_along_reference_wins()
    assert not losses, "a verdict is contradicted"
    return [*rows, Row("Positions along the reference wins, none called lost", positions)]


def _search_along_reference_wins() -> tuple[int, int]:
    outcomes, steps = [], zeros(beam.LONGEST_LINE)
    for row in reference("duchess_verdicts.jsonl"):
        stages = stages_of(deal(VARIANTS["duchess"], row["seed"]), row.get("line") or [])
        lost = zeros(1 << 19)
        for stage in stages[:0:-1]:
            question = pack_later(stage.position, stages[1].position)
            outcomes.append(exhaustive.search(*question, lost, 1000, steps)[0])
    return len(outcomes), outcomes.count(beam.LOSS)


async def mistakes() -> list[Row]:
    games = _lost_games("duchess", 40)
    firsts, seconds = _timed(lambda game: review(game.stages), games)
    _, demon_seconds = _timed(lambda game: review(game.stages), _lost_games("demon", 10))
    agreed, gains = [], []
    for (stages, _), first in zip(games, firsts, strict=True):
        if top := first["mistakes"] and first["mistakes"][0]:
            agreed.append(_top_seq(review(stages, _SECOND_RUN)) == top["seq"])
            before = [stage for stage in stages if stage.seq < top["seq"]][-1]
            gains.append(_judge(before, top["better"]) - _judge(before, top["move"]))
    planted = filter(None, map(_game_with_a_blunder, itertools.count()))
    found = [_top_seq(review(stages)) == seq for stages, seq in itertools.islice(planted, 100)]
    return [
        Row(f"Review of {len(games)} lost games: mean CPU", mean(seconds), " s"),
        Row("  most CPU", max(seconds), " s", 2),
        Row("  most CPU in Demon", max(demon_seconds), " s", 2),
        Row(
            f"  of {len(agreed)} with a mistake, two runs agree",
            100 * mean(agreed),
            "%",
            at_least=90,
        ),
        Row(
            "  the advice wins more on fresh playouts", 100 * mean(gain > 0 for gain in gains), "%"
        ),
        Row("    by a mean of", mean(gains), " points", at_least=0),
        Row(
            f"  of {len(found)} planted blunders, ranked first", 100 * mean(found), "%", at_least=85
        ),
    ]


def _top_seq(reviewed: Json) -> int | None:
    return reviewed["mistakes"][0]["seq"] if reviewed["mistakes"] else None


def _judge(stage: Stage, move: Move, run: int = _JUDGES_RUN, games: int = _JUDGED_GAMES) -> float:
    return Chance(stage.position, stage.unseen, move, run).play_up_to(games).percent


def _game_with_a_blunder(number: int) -> tuple[list[Stage], int] | None:
    """A careful player's game, with one move that costs 15 points or more, and that move's seq."""
    chance, opening = random.Random(number), deal(VARIANTS["duchess"], f"blunder {number}")
    earliest, blunder_seq = chance.randrange(80), 0
    moves: list[Move] = []
    while legal := rules.legal_moves((stage := stages_of(opening, moves)[-1]).position):
        worths = {move: len(legal) > 1 and _judge(stage, move, _PLAYERS_RUN, 150) for move in legal}
        move = max(legal, key=worths.__getitem__)
        if not blunder_seq and len(moves) >= earliest:
            doubtful = [each for each in legal if worths[move] - worths[each] >= _BLUNDER / 2]
            bad = [
                each for each in doubtful if _judge(stage, move) - _judge(stage, each) >= _BLUNDER
            ]
            if bad:
                move, blunder_seq = chance.choice(bad), len(moves) + 1
        moves.append(move)
    return (stages_of(opening, moves), blunder_seq) if blunder_seq else None
