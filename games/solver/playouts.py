"""The strong player's games on imagined orders of the unseen cards."""

from .blind import TURN, turn
from .compiled import Ints, compiled, zeros
from .hashing import remix
from .packed import DEAL_SIZE, SIZE, copy, expand
from .strong import new_scratch, play_out

NO_STEP = 0


@compiled
def count_wins(
    deal: Ints, start: Ints, places: Ints, cards: Ints, step: int, games: Ints, weights: Ints
) -> int:
    """Take a step and play on, once for each number in `games`.

    `cards` runs through the deck, with -1 for each card that has been seen. The rest go to these
    `places` of the deal, in an order that follows from the game's number alone. So every step and
    every position is tried on the same shuffles, and none on the true order.
    """
    guess, state, order, scratch = zeros(DEAL_SIZE), zeros(SIZE), zeros(52), new_scratch()
    children, steps, wins = scratch[0], scratch[1], 0
    for place in range(DEAL_SIZE):
        guess[place] = deal[place]
    for game in games:
        luck, filled = remix(game, 1), 0
        for index in range(52 if len(places) else 0):
            luck = remix(luck, 1)
            other = (luck & 0xFFFFFFFF) * (index + 1) >> 32
            order[index] = order[other]
            order[other] = cards[index]
        for index in range(52 if len(places) else 0):
            if order[index] >= 0:
                guess[places[filled]], filled = order[index], filled + 1
        copy(start, 0, state, 0)
        if step == TURN:
            turn(guess, state, 0)
        for child in range(expand(guess, state, 0, children, steps, 0, False)):
            if steps[child] == step:
                copy(children, child * SIZE, state, 0)
        wins += play_out(guess, state, weights, remix(game, 2), scratch)
    return wins
