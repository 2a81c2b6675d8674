"""The strong player's games on imagined orders of the unseen cards."""

from .blind import TURN, turn
from .compiled import Ints, compiled, zeros
from .hashing import remix
from .packed import DEAL_SIZE, SIZE, copy, expand
from .strong import new_scratch, play_out

NO_STEP = 0
FEW_UNSEEN = 4  # With no more cards than this, the games go through every order in turn.


@compiled
def count_wins(
    deal: Ints,
    start: Ints,
    places: Ints,
    cards: Ints,
    changed: Ints,
    step: int,
    games: Ints,
    weights: Ints,
) -> int:
    """Take a step and play on, once for each number in `games`.

    `cards` runs through the deck, with -1 for each card that has been seen. The rest go to these
    `places` of the deal, in an order that follows from the game's number alone. So every step and
    every position is tried on the same shuffles, and none on the true order. A shuffle that leaves
    the true cards in all of the `changed` places is made again.
    """
    guess, state, order, scratch = zeros(DEAL_SIZE), zeros(SIZE), zeros(52), new_scratch()
    children, steps, wins = scratch[0], scratch[1], 0
    for place in range(DEAL_SIZE):
        guess[place] = deal[place]
    for game in games:
        if len(places) <= FEW_UNSEEN:
            _lay_numbered_order(guess, places, cards, game)
        else:
            luck = _lay_shuffle(guess, places, cards, remix(game, 1), order)
            while len(changed) and _agree(guess, deal, changed):
                luck = _lay_shuffle(guess, places, cards, luck, order)
        copy(start, 0, state, 0)
        if step == TURN:
            turn(guess, state, 0)
        for child in range(expand(guess, state, 0, children, steps, 0, False)):
            if steps[child] == step:
                copy(children, child * SIZE, state, 0)
        wins += play_out(guess, state, weights, remix(game, 2), scratch)
    return wins


@compiled
def _lay_shuffle(guess: Ints, places: Ints, cards: Ints, luck: int, order: Ints) -> int:
    """Shuffle the whole deck, and lay its unseen cards in `places`. Returns the next `luck`."""
    for index in range(52):
        luck = remix(luck, 1)
        other = (luck & 0xFFFFFFFF) * (index + 1) >> 32
        order[index] = order[other]
        order[other] = cards[index]
    filled = 0
    for index in range(52):
        if order[index] >= 0:
            guess[places[filled]], filled = order[index], filled + 1
    return luck


@compiled
def _lay_numbered_order(guess: Ints, places: Ints, cards: Ints, number: int) -> None:
    """Lay the n unseen cards in `places`, so that any n! numbers in a row give every order once."""
    filled = 0
    for card in cards:
        if card >= 0:
            other, number = number % (filled + 1), number // (filled + 1)
            guess[places[filled]] = guess[places[other]]
            guess[places[other]], filled = card, filled + 1


@compiled
def _agree(guess: Ints, deal: Ints, places: Ints) -> bool:
    same = 0
    for place in places:
        same += guess[place] == deal[place]
    return same == len(places)
