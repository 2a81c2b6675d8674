"""Simulated games by the strong player, on random orders of the unseen cards."""

from .blind import TURN, turn
from .compiled import Ints, compiled, zeros
from .hashing import remix
from .packed import DEAL_SIZE, SIZE, copy, expand
from .strong import new_scratch, play_out

NO_STEP = 0
FEW_UNSEEN = 4  # With this many unseen cards or fewer, every order is played instead of shuffles.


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
    """Simulate one game for each number in `games`, and return how many are won.

    Each game begins with the move `step`. `cards` lists the whole deck, with -1 for each card that
    has been seen. The other cards are put at the `places` indexes of the deal, in an order that
    depends only on the game's number. So every move and position is tried on the same shuffles, and
    the real order has no influence. A shuffle that leaves the real cards at all of the `changed`
    indexes is redone.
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
    """Shuffle the whole deck, put its unseen cards at `places`, and return the next `rng`."""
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
    """Put the n unseen cards at `places`, in the permutation that `number` selects.

    Any n! consecutive numbers give every permutation once.
    """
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
