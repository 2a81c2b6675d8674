"""A simulated strong player, who sees only what a person at the table would.

A step's score is the sum of its features' weights, and drawing or redealing scores 0.
`benchmarks.fit_weights` fits the weights. Run it again after changing any feature.
"""

from .blind import TURN, turn
from .compiled import Ints, compiled, zeros
from .hashing import remix
from .packed import (
    CLOCK,
    FOUNDED,
    IS_DEMON,
    MOST_STEPS,
    REDEALT,
    RESERVE,
    RESERVE_AT,
    SIZE,
    SPACE,
    TALON,
    UP,
    WON,
    card_at,
    cards_fitting_on,
    copy,
    count_bits,
    expand,
    length,
    sum_nibbles,
    taken_by,
)
from .pruning import lower_in_suit, safe_cards

FEATURES, VALUES = 14, 13
_SOURCES, _TARGETS, _PASSES = 3, 3, 2
WEIGHTS = _SOURCES * _TARGETS * _PASSES * FEATURES * VALUES
_NOISE = 256  # the range of the random noise in a step's score, which makes games differ

# Indexes into the array that `survey` fills. _UNDER_WASTE is a card, and the others are bitmasks.
_WANTED, _FITTING, _LOOSE, _COVERED, _WASTE, _PILED, _SAFE, _UNDER_WASTE, SURVEY_SIZE = range(9)


@compiled
def survey(deal: Ints, state: Ints, seen: Ints) -> None:
    """Fill `seen` with facts about a state that `note_features` needs for each of its moves."""
    wanted = fitting = loose = covered = waste = piled = 0
    for index in range(4):
        wanted |= 1 << ((state[FOUNDED] >> 4 * index & 15) * 4 + index)
        pile, size = state[index], state[RESERVE] >> 4 * index & 15
        fitting |= taken_by(pile)
        for depth in range(length(pile)):
            piled |= 1 << card_at(pile, depth)
        if pile:
            loose |= 1 << card_at(pile, length(pile) - 1)
        if size:
            loose |= 1 << deal[RESERVE_AT + 13 * index + size - 1]
        for place in range(0 if deal[IS_DEMON] else size - 1):
            covered |= 1 << deal[RESERVE_AT + 13 * index + place]
    top, under, left, bit = -1, -1, state[CLOCK] % REDEALT, 0
    while left:
        if state[TALON] >> bit & 1:
            top, under, left = deal[bit], top, left - 1
            waste |= 1 << top
        bit += 1
    seen[_WANTED], seen[_FITTING], seen[_LOOSE], seen[_COVERED] = wanted, fitting, loose, covered
    seen[_WASTE], seen[_PILED], seen[_UNDER_WASTE] = waste, piled, under
    seen[_SAFE] = safe_cards(state, 0)


@compiled
def _cards_before(state: Ints, card: int) -> int:
    """Return how many cards of this card's suit must go to the foundation before it can."""
    return int((card >> 2) - (state[FOUNDED] >> 4 * (card & 3) & 15))


@compiled
def note_features(deal: Ints, state: Ints, seen: Ints, step: int, features: Ints) -> None:
    """Fill `features` with the indexes of the weights that add up to a move's score."""
    card, onto = step >> 6, step & 63
    source, uncovered, left_behind, moved, host = 0, seen[_UNDER_WASTE], 0, 1, 0
    spaces = 0
    for index in range(4):
        pile, size = state[index], state[RESERVE] >> 4 * index & 15
        spaces += pile == 0
        if size and deal[RESERVE_AT + 13 * index + size - 1] == card:
            source, left_behind = 1, size - 1
            is_seen = size > 1 and not deal[IS_DEMON]
            uncovered = deal[RESERVE_AT + 13 * index + size - 2] if is_seen else -1
        if pile and onto == UP and pile & 63 == card:
            source, left_behind = 2, length(pile) - 1
            uncovered = card_at(pile, 1) if left_behind else -1
        elif pile and onto != UP and card_at(pile, length(pile) - 1) == card:
            source, moved, uncovered = 2, length(pile), -1
        if pile and pile & 63 == onto:
            host = length(pile)
    guests, twin, lower = cards_fitting_on(card), 1 << (card ^ 1), lower_in_suit(card)
    turned, in_reserve = state[CLOCK] % REDEALT, sum_nibbles(state[RESERVE])

    features[0] = card >> 2
    features[1] = _cards_before(state, card) if onto != UP else seen[_SAFE] >> card & 1
    features[2] = min(count_bits(guests & seen[_LOOSE]), 1) * 6
    features[2] += min(count_bits(guests & seen[_COVERED]), 1) * 3
    features[2] += count_bits(guests & seen[_PILED])
    features[3] = count_bits(guests & seen[_WASTE]) * 3
    for suit in range(2):  # Count the cards that fit on this one but are on a foundation.
        features[3] += _cards_before(state, ((card + 48) % 52 & 62 ^ 2) + suit) < 0
    features[4] = 0
    if uncovered >= 0:
        is_next = seen[_WANTED] >> uncovered & 1 or (onto == UP and uncovered == card + 4)
        features[4] = 1 + min(_cards_before(state, uncovered), 11) * (not is_next)
    features[5] = 0
    if uncovered >= 0:
        features[5] = 1 + (seen[_FITTING] >> uncovered & 1) + 2 * (guests >> uncovered & 1)
        features[5] += 4 * min(count_bits(cards_fitting_on(uncovered) & seen[_LOOSE]), 1)
    features[6] = min(left_behind if onto == UP or source == 1 else host, 3) * 3 + min(spaces, 2)
    features[7] = (twin & seen[_LOOSE] != 0) + 2 * (twin & seen[_COVERED] != 0)
    features[7] += 3 * (twin & seen[_WASTE] != 0) + 4 * (twin & seen[_PILED] & ~seen[_LOOSE] != 0)
    features[7] += 6 * (seen[_WANTED] >> card & 1)
    features[8] = min(in_reserve, 12)
    features[9] = (count_bits(state[TALON]) - turned + 2) // 3
    features[10] = min(count_bits(lower & seen[_WASTE]), 3) * 3
    features[10] += min(
        count_bits(lower & ~seen[_WASTE] & ~seen[_PILED])
        - (card >> 2)
        + _cards_before(state, card),
        2,
    )
    if onto < UP:
        features[11] = min(_cards_before(state, onto), 12)
        past_base = (onto >> 2) + host > 13 or onto < 4 or moved > 1 + (card >> 2)
        features[12] = past_base + 2 * (onto < 4) + 4 * min(moved - 1, 2)
    else:
        features[11] = seen[_FITTING] >> card & 1
        features[11] += 2 * min(count_bits(seen[_LOOSE] & seen[_FITTING]), 2)
        features[11] += 6 * (card < 48 and (seen[_LOOSE] | seen[_COVERED]) >> card + 4 & 1)
        features[12] = _lead(state, card)
    features[13] = min(turned // 2, 12)

    target = 0 if onto == UP else 1 if onto == SPACE else 2
    kind = (source * _TARGETS + target) * _PASSES + state[CLOCK] // REDEALT
    for index in range(FEATURES):
        features[index] += (kind * FEATURES + index) * VALUES


@compiled
def _lead(state: Ints, card: int) -> int:
    """Return how far a card's rank is ahead of the lower foundation of the other colour."""
    others = state[FOUNDED] >> 4 * (card & 2 ^ 2)
    return int(max((card >> 2) - min(others & 15, others >> 4 & 15), 0))


@compiled
def may_turn(deal: Ints, state: Ints, idle_turns: int, count: int) -> bool:
    """Return whether the simulated player may draw or redeal, given `count` legal card moves.

    Demon has unlimited redeals, so after a pass through the stock without moving a card the player
    must move one. If none can move, they give up after three passes.
    """
    cards = count_bits(state[TALON])
    if deal[IS_DEMON]:
        return cards > 0 and idle_turns < (cards // 3 + 2) * (1 if count else 3)
    return bool(state[CLOCK] % REDEALT < cards or (cards and state[CLOCK] < REDEALT))


@compiled
def play_out(deal: Ints, state: Ints, weights: Ints, rng: int, scratch: tuple[Ints, ...]) -> bool:
    """Play `state` to its end, in place, and return whether the game was won."""
    children, steps, seen, features = scratch
    idle_turns = 0
    while state[FOUNDED] != WON:
        count = expand(deal, state, 0, children, steps, 0, False)
        can_turn = may_turn(deal, state, idle_turns, count)
        chosen, best = TURN if can_turn else 0, 0 if can_turn else -(1 << 40)
        if count > 1 or (count and can_turn):
            survey(deal, state, seen)
            for index in range(count):
                note_features(deal, state, seen, steps[index], features)
                worth = remix(rng, steps[index]) % _NOISE - _NOISE // 2
                for feature in range(FEATURES):
                    worth += weights[features[feature]]
                if worth > best:
                    chosen, best = index, worth
        if chosen == TURN:
            turn(deal, state, 0)
            idle_turns += 1
        elif count:
            copy(children, chosen * SIZE, state, 0)
            idle_turns = 0
        else:
            return False
    return True


@compiled
def new_scratch() -> tuple[Ints, ...]:
    return zeros(MOST_STEPS * SIZE), zeros(MOST_STEPS), zeros(SURVEY_SIZE), zeros(FEATURES)
