"""What is asked of the solver: plain values in and out, as each runs in another process."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from games.engine import rules
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.moves import RESTART, STOP, UNDO, Move
from games.engine.position import Position
from games.engine.variants import VARIANTS
from games.engine.views import Json, game_view

from .bots import Bot
from .budgets import DEFAULT_BUDGET
from .difficulty import band, play_blind
from .solve import Verdict, best_of, solve, solve_bases

_WINNABLE = {"win": True, "loss": False, "unknown": None}


def solve_deal(
    variant: str, seed: str, budget: int = DEFAULT_BUDGET, known: Sequence[list[Move]] = ()
) -> Json:
    """As `duchess solve` prints it. `known` holds winning lines that were found some other way."""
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
    opening = deal(VARIANTS[variant], seed)
    blind = play_blind(opening)
    known = [[moves[seq - 1] for seq in _standing(moves)] for moves in won_games]
    solved = solve_deal(
        variant, seed, 2 * DEFAULT_BUDGET, [*known, blind.line] if blind.line else known
    )
    for fan, rate in blind.by_base.items():
        if rate:  # a blind win is a win
            solved["bases"][fan] = "win"
    cards = {fan: card for fan, card in rules.live_cards(opening).items() if fan in blind.by_base}
    return solved | {
        "base_cards": cards,
        "blind_wins": blind.by_base,
        "blind_win_rate": blind.win_rate,
    }


def analyse_game(variant: str, seed: str, moves: list[Move], of_deal: Json) -> Json:
    """Where a game's win was last there, and where it was first gone."""
    standing = [(0, deal(VARIANTS[variant], seed))]
    for seq in _standing(moves):
        standing.append((seq, rules.apply(standing[-1][1], moves[seq - 1])))

    @cache
    def outcome(index: int) -> str:
        if index == 0:
            return {value: word for word, value in _WINNABLE.items()}[of_deal["winnable"]]
        if index == 1 and of_deal["bases"]:
            return str(of_deal["bases"][moves[standing[1][0] - 1][:2]])
        return solve(standing[index][1]).outcome

    # Along one line of play a lost win never comes back, so both ends can be found by halving.
    indexes = range(len(standing))
    if outcome(indexes[-1]) == "win":
        return {"winnable_until": standing[-1][0], "lost_at": None, "ended_winnable": True}
    first_loss = bisect_left(indexes, True, key=lambda index: outcome(index) == "loss")
    last_win = (
        bisect_left(indexes, True, hi=first_loss, key=lambda index: outcome(index) != "win") - 1
    )
    return {
        "winnable_until": standing[last_win][0] if last_win >= 0 else None,
        "lost_at": standing[first_loss][0] if first_loss < len(standing) else None,
        "ended_winnable": False if first_loss < len(standing) else None,
    }


def _standing(moves: list[Move]) -> list[int]:
    """The seq of each board move that was not taken back."""
    seqs: list[int] = []
    for seq, move in enumerate(moves, start=1):
        if move in (UNDO, RESTART):
            del seqs[-1 if move == UNDO else 0 :]
        elif move != STOP:
            seqs.append(seq)
    return seqs


def grade(variant: str, seeds: list[str], may_search: bool) -> list[tuple[str, str, list[Move]]]:
    """The seed, difficulty and a winning line of each deal that is shown to be winnable."""
    graded = []
    for seed in seeds:
        opening = deal(VARIANTS[variant], seed)
        blind = play_blind(opening)
        if line := blind.line or (solve(opening).line if may_search else None):
            graded.append((seed, band(variant, blind.win_rate), line))
    return graded


def hint(position: Position) -> Json:
    verdict = solve(position)
    return {
        "winnable": _WINNABLE[verdict.outcome],
        "move": verdict.line[0] if verdict.line else None,
    }


def bot_moves(
    opening: Position, undo: str, level: int, temperament: int, played: list[Move]
) -> list[Move]:
    """The rest of a bot's game. This referee holds the cards, and shows the bot only its Games."""
    game, bot = GameState.start(opening, UndoRule(undo)), Bot(opening.variant, level, temperament)
    moves: list[Move] = []
    while not game.is_over:
        moves.append(played[game.seq] if game.seq < len(played) else bot.choose(game_view(game)))
        game = game.play(moves[-1], 0)
        bot.observe(moves[-1], game_view(game))
    return moves[len(played) :]
