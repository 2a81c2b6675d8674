"""The solver's entry points. They take and return plain values, to run in another process."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.engine import rules
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.habits import habit_of
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.variants import DUCHESS, VARIANTS
from games.engine.views import Json, game_view

from . import puzzles
from .bots import Bot
from .budgets import DEFAULT_BUDGET
from .difficulty import band, play_blind
from .excuses import Excuses, Hints
from .hindsight import find_turning_point
from .hints import best_winning_move
from .history import moves_to_review, stages_of, unreviewed_runs
from .review import agreement, review
from .solve import Verdict, best_of, solve, solve_bases
from .worth import with_cards_swapped

_WINNABLE = {"win": True, "loss": False, "unknown": None}


def solve_deal(
    variant: str, seed: str, budget: int = DEFAULT_BUDGET, known: Sequence[list[Move]] = ()
) -> Json:
    """Search for a win on a deal, and return the JSON that `duchess solve` prints.

    Each choice of first foundation card is tried. `known` holds winning move lists found elsewhere.
    """
    opening = deal(VARIANTS[variant], seed)
    bases = dict(solve_bases(opening, budget)) if opening.base is None else {}
    for line in known if bases else ():
        bases[line[0][:2]] = best_of([bases[line[0][:2]], Verdict("win", line)])
    searched = list(bases.values()) or [solve(opening, budget)]
    verdict = best_of([*searched, *(Verdict("win", line) for line in known)])
    return {
        "seed": seed,
        "winnable": _WINNABLE[verdict.outcome],
        "bases": {fan: each.outcome for fan, each in bases.items()},
        "line": verdict.line,
    }


def analyse_deal(variant: str, seed: str, won_games: list[list[Move]]) -> Json:
    """Return the result of `solve_deal`, with a simulated player's win rates added.

    `won_games` holds the moves of games that are known to win this deal.
    """
    opening = deal(VARIANTS[variant], seed)
    blind = play_blind(opening)
    known = [[each.move for each in stages_of(opening, moves) if each.move] for moves in won_games]
    solved = solve_deal(
        variant, seed, 2 * DEFAULT_BUDGET, [*known, blind.line] if blind.line else known
    )
    for fan, rate in blind.by_base.items():
        if rate:  # The simulated player won from this base, which proves it winnable.
            solved["bases"][fan] = "win"
    cards = {fan: card for fan, card in rules.live_cards(opening).items() if fan in blind.by_base}
    return solved | {
        "base_cards": cards,
        "blind_wins": blind.by_base,
        "blind_win_rate": blind.win_rate,
    }


def analyse_game(variant: str, seed: str, moves: list[Move], deal_analysis: Json) -> Json:
    """Find the last move after which a game was winnable, and the first after which it was not."""
    opening = deal(VARIANTS[variant], seed)
    stages = stages_of(opening, moves_to_review(opening, moves))
    found = find_turning_point(stages, deal_analysis)
    # Most bases win with the stock in sight. Advise the one that a player should choose.
    is_settled = found["ended_winnable"] or found["losing_move"]
    if opening.base is None and found["winnable_until"] == 0 and is_settled:
        found["winning_move"] = best_winning_move(stages[:1], found["winning_move"])
    return found


def review_game(
    variant: str, seed: str, moves: list[Move], hints: Hints | None = (), copied: int = 0
) -> Json:
    """Review a game's win chances and mistakes, using only the cards its player had seen.

    Moves that followed `hints`, and the first `copied` moves, are never called mistakes.
    """
    return _review(deal(VARIANTS[variant], seed), moves, hints, copied)


def _review(opening: Position, moves: list[Move], hints: Hints | None, copied: int) -> Json:
    reviewed = moves_to_review(opening, moves)
    stages = stages_of(opening, reviewed)
    return review(stages, excuses=Excuses(opening, moves, hints, copied)) | {
        "unreviewed": unreviewed_runs(stages, moves),
        "went_back_at": len(reviewed) + 1 if reviewed != moves else None,
    }


def review_sealed_game(variant: str, seed: str, moves: list[Move]) -> Json:
    """Review a game on a deal that is still secret.

    The cards that its player never saw are put in a fixed order first. So not even the noise of the
    simulations depends on where they really lie.
    """
    opening = deal(VARIANTS[variant], seed)
    unseen = stages_of(opening, moves)[-1].unseen
    lying = [card for card in (*opening.talon, *opening.reserve[0]) if card in unseen]
    masked = with_cards_swapped(opening, dict(zip(lying, sorted(unseen), strict=True)))
    return _review(masked, moves, (), 0)


def study_game(
    variant: str, seed: str, moves: list[Move], hints: Hints | None, mistakes: list[Json] | None
) -> Json:
    """Return a deal's difficulty, the points that a game's mistakes cost by habit, and a puzzle.

    `mistakes` are those of the game's review. If None, the game is reviewed now.
    """
    opening = deal(VARIANTS[variant], seed)
    if mistakes is None:
        mistakes = _review(opening, moves, hints, 0)["mistakes"]
    stages = stages_of(opening, moves_to_review(opening, moves))
    before = {after.seq: stage.position for stage, after in pairwise(stages)}
    is_duchess = opening.variant == DUCHESS  # The guide and the puzzles are about Duchess.
    points: Counter[str] = Counter()
    for each in mistakes:
        habit = is_duchess and habit_of(before[each["seq"]], each["move"], each["better"])
        points[str(habit or "other")] += each["before"] - each["after"]
    played = [stage.move for stage in stages if stage.move]
    puzzle = puzzles.puzzle_at_turning_point(opening, played, 36) if is_duchess else None
    difficulty = band(variant, play_blind(opening).win_rate)
    return {"difficulty": difficulty, "points": dict(points), "puzzle": puzzle}


def judge_puzzle(start: Position, known_win: list[Move], moves: list[Move]) -> Json:
    return puzzles.judge(start, known_win, moves)


def screen_game(variant: str, seed: str, moves: list[Move]) -> tuple[int, int]:
    """Return (a game's hard choices, how many of them the player got right). See `agreement`."""
    return agreement(stages_of(deal(VARIANTS[variant], seed), moves))


def grade(variant: str, seeds: list[str], may_search: bool) -> list[tuple[str, str, list[Move]]]:
    """Return the seed, difficulty and a winning line of each deal that is proved winnable.

    Unless `may_search` is true, only a win by the simulated player counts as proof.
    """
    graded = []
    for seed in seeds:
        opening = deal(VARIANTS[variant], seed)
        blind = play_blind(opening)
        if line := blind.line or (solve(opening).line if may_search else None):
            graded.append((seed, band(variant, blind.win_rate), line))
    return graded


def hint(opening: Position, moves: list[Move]) -> Json:
    """Return JSON of whether the game can be won after `moves` and, if so, the move to make."""
    stages = stages_of(opening, moves)
    verdict = solve(stages[-1].position)
    return {
        "winnable": _WINNABLE[verdict.outcome],
        "move": best_winning_move(stages, verdict.line[0]) if verdict.line else None,
    }


def bot_moves(
    opening: Position, undo: str, level: int, temperament: int, played: list[Move]
) -> list[Move]:
    """Play out the rest of a bot's game, and return the moves that follow those `played`.

    The bot is shown only what a player would see, never the full position.
    """
    game, bot = GameState.start(opening, UndoRule(undo)), Bot(opening.variant, level, temperament)
    moves: list[Move] = []
    while not game.is_over:
        moves.append(played[game.seq] if game.seq < len(played) else bot.choose(game_view(game)))
        game = game.play(moves[-1], 0)
        bot.observe(moves[-1], game_view(game))
    return moves[len(played) :]


def moves_of_each_bot(opening: Position, levels: list[int]) -> list[list[Move]]:
    return [bot_moves(opening, "full", level, level, []) for level in levels]


def compile_all() -> None:
    """Call every numba function once, so that each is compiled and cached."""
    game = ("duchess", "winter", ["r1-f", *["draw"] * 36, "redeal", *["draw"] * 36])
    review_game(*game)
    analyse_game(*game, analyse_deal("duchess", "winter", []))
