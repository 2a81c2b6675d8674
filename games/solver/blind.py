"""A simulated greedy player who cannot see the stock, and may overlook some moves."""

from .compiled import Ints, compiled, zeros
from .hashing import mix, remix
from .packed import (
    CLOCK,
    DEAL_SIZE,
    FOUNDED,
    IS_DEMON,
    MOST_STEPS,
    REDEALT,
    RESERVE,
    SIZE,
    SPACE,
    TALON,
    UP,
    WON,
    copy,
    count_bits,
    expand,
    sum_nibbles,
)

TURN = -1  # Used in place of a step, this means "draw or redeal".


@compiled
def choose(
    state: Ints, children: Ints, steps: Ints, count: int, miss_percent: int, rng: int
) -> int:
    """Return the index of the move in `steps` that looks best, or TURN to draw or redeal.

    The simulated player overlooks each move with a probability of `miss_percent` in 100.
    """
    best, best_worth = TURN, 0
    for index in range(count):
        rng = remix(rng, index + 1)
        card, target = steps[index] >> 6, steps[index] & 63
        from_reserve = children[index * SIZE + RESERVE] != state[RESERVE]
        from_waste = children[index * SIZE + TALON] != state[TALON]
        if target == UP:
            worth = 500 + 50 * from_reserve
        elif target == SPACE:  # Prefer a high card, as more cards can be built on it.
            worth = 100 + card
        else:
            worth = 200 if from_waste else 400 if from_reserve else 300
        worth += rng >> 20 & 15
        if worth > best_worth and rng % 100 >= miss_percent:
            best, best_worth = index, worth
    return best


@compiled
def turn(deal: Ints, states: Ints, at: int) -> bool:
    """Draw, or redeal if the stock is empty, in place. Return False if neither is allowed."""
    clock, cards = states[at + CLOCK], count_bits(states[at + TALON])
    if clock % REDEALT < cards:
        states[at + CLOCK] = min(clock + 3, cards) if deal[IS_DEMON] else clock + 1
    elif cards and clock < REDEALT:
        states[at + CLOCK] = 0 if deal[IS_DEMON] else REDEALT
    else:
        return False
    return True


@compiled
def _play_out(
    deal: Ints, state: Ints, miss_percent: int, rng: int, children: Ints, steps: Ints, line: Ints
) -> int:
    """Play `state` to its end, write the steps to `line`, and return how many there were."""
    taken, idle_turns = 0, 0
    while state[FOUNDED] != WON and idle_turns < 80:
        rng = remix(rng, 1)
        count = expand(deal, state, 0, children, steps, 0, False)
        chosen = choose(state, children, steps, count, miss_percent, rng)
        if chosen == TURN and turn(deal, state, 0):
            idle_turns += 3 if deal[IS_DEMON] else 1
            continue
        if count == 0:
            break
        if chosen == TURN:  # With nothing left to draw, a player looks again and misses nothing.
            chosen = choose(state, children, steps, count, 0, rng)
        copy(children, chosen * SIZE, state, 0)
        line[taken], taken, idle_turns = steps[chosen], taken + 1, 0
    return taken


@compiled
def count_wins(
    deal: Ints, start: Ints, games: int, miss_percent: int, winning_line: Ints
) -> tuple[int, int]:
    """Simulate `games` greedy games of the deal, and return (wins, the length of the last win).

    The moves of that last win are written to `winning_line`.
    """
    state, children, steps = zeros(SIZE), zeros(MOST_STEPS * SIZE), zeros(MOST_STEPS)
    line, wins, length = zeros(len(winning_line)), 0, 0
    for game in range(games):
        copy(start, 0, state, 0)
        taken = _play_out(deal, state, miss_percent, mix(game + 1), children, steps, line)
        if state[FOUNDED] == WON:
            wins, length = wins + 1, taken
            for index in range(taken):
                winning_line[index] = line[index]
    return wins, length


@compiled
def score_step(
    deal: Ints, start: Ints, unseen: Ints, first_step: int, samples: int, rng: int
) -> int:
    """Rate the move `first_step` by simulating `samples` games after it. Return their total score.

    Each game shuffles the cards at the `unseen` indexes of the deal, and scores its foundation
    cards plus a bonus for a win. A `first_step` of 0 makes no move. The same `rng` gives the same
    shuffles, so that moves can be compared fairly.
    """
    state, children, steps = zeros(SIZE), zeros(MOST_STEPS * SIZE), zeros(MOST_STEPS)
    sampled_deal, line, total = zeros(DEAL_SIZE), zeros(MOST_STEPS), 0
    for place in range(DEAL_SIZE):
        sampled_deal[place] = deal[place]
    for _ in range(samples):
        for last in range(len(unseen) - 1, 0, -1):
            rng = remix(rng, 1)
            here, there = unseen[last], unseen[rng % (last + 1)]
            sampled_deal[here], sampled_deal[there] = sampled_deal[there], sampled_deal[here]
        rng = remix(rng, 1)
        copy(start, 0, state, 0)
        if first_step == TURN:
            turn(sampled_deal, state, 0)
        for child in range(expand(sampled_deal, state, 0, children, steps, 0, False)):
            if steps[child] == first_step:
                copy(children, child * SIZE, state, 0)
        _play_out(sampled_deal, state, 0, rng, children, steps, line)
        total += sum_nibbles(state[FOUNDED]) + 50 * (state[FOUNDED] == WON)
    return total
