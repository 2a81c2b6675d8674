"""Simulated players who are as strong as bot level 4, but for one bad habit."""

import random

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import DUCHESS
from games.engine.views import game_view
from games.solver.bots import Bot


def _takes_any_base(game, move, rng):
    return rng.choice(game.legal) if game.position.base is None else move


def _neglects_the_fans(game, move, rng):
    """Never play a fan's card while the waste's has a place, and else overlook half of them."""
    if not (game.position.base and move[0] == "r" and "-" in move):
        return move
    if from_waste := [each for each in game.legal if each[0] == "w"]:
        return from_waste[0]
    return "draw" if "draw" in game.legal and rng.random() < 0.5 else move


def _fills_spaces_at_once(game, move, rng):
    fillers = [each for each in game.legal if _fills_a_space(game, each)]
    return rng.choice(fillers) if fillers else move


def _rushes_the_redeal(game, move, rng):
    """Redeal as soon as the stock is empty, and then draw past one card in ten that could play."""
    if "redeal" in game.legal:
        return "redeal"
    is_second_pass = game.position.redeals_left == 0 and "draw" in game.legal
    return "draw" if is_second_pass and move[0] == "w" and rng.random() < 0.1 else move


def _fills_a_space(game, move):
    return move[-2:-1] == "t" and not game.position.tableau[int(move[-1]) - 1]


HABITS = {
    "base": _takes_any_base,
    "fans": _neglects_the_fans,
    "spaces": _fills_spaces_at_once,
    "redeal": _rushes_the_redeal,
}


def play_with_habit(habit, seed):
    rng, bot = random.Random(f"{habit} {seed}"), Bot(DUCHESS, 4, 1)
    game, moves = GameState.start(deal(DUCHESS, seed), UndoRule.FULL), []
    while not game.is_over:
        move = bot.choose(game_view(game))
        moves.append(move if move == "stop" else HABITS[habit](game, move, rng))
        game = game.play(moves[-1], 0)
        bot.observe(moves[-1], game_view(game))
    return moves
