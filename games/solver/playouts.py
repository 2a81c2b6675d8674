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
    sampled_deal, state, order, scratch = zeros(DEAL_SIZE), zeros(SIZE), zeros(52), new_scratch()
    children, steps, wins = scratch[0], scratch[1], 0
    for place in range(DEAL_SIZE):
        sampled_deal[place] = deal[place]
    for game in games:
        if len(places) <= FEW_UNSEEN:
            _lay_numbered_order(sampled_deal, places, cards, game)
        else:
            rng = _lay_shuffle(sampled_deal, places, cards, remix(game, 1), order)
            while len(changed) and _matches_deal(sampled_deal, deal, changed):
                rng = _lay_shuffle(sampled_deal, places, cards, rng, order)
        copy(start, 0, state, 0)
        if step == TURN:
            turn(sampled_deal, state, 0)
        for child in range(expand(sampled_deal, state, 0, children, steps, 0, False)):
            if steps[child] == step:
                copy(children, child * SIZE, state, 0)
        wins += play_out(sampled_deal, state, weights, remix(game, 2), scratch)
    return wins


@compiled
def _lay_shuffle(sampled_deal: Ints, places: Ints, cards: Ints, rng: int, order: Ints) -> int:
    """Shuffle the whole deck, and lay its unseen cards in `places`. Returns the next `rng`."""
    for index in range(52):
        rng = remix(rng, 1)
        other = (rng & 0xFFFFFFFF) * (index + 1) >> 32
        order[index] = order[other]
        order[other] = cards[index]
    filled = 0
    for index in range(52):
        if order[index] >= 0:
            sampled_deal[places[filled]], filled = order[index], filled + 1
    return rng


@compiled
def _lay_numbered_order(sampled_deal: Ints, places: Ints, cards: Ints, number: int) -> None:
    """Lay the n unseen cards in `places`, so that any n! numbers in a row give every order once."""
    filled = 0
    for card in cards:
        if card >= 0:
            other, number = number % (filled + 1), number // (filled + 1)
            sampled_deal[places[filled]] = sampled_deal[places[other]]
            sampled_deal[places[other]], filled = card, filled + 1


@compiled
def _matches_deal(sampled_deal: Ints, deal: Ints, places: Ints) -> bool:
    same = 0
    for place in places:
        same += sampled_deal[place] == deal[place]
    return same == len(places)
