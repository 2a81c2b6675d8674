"""Simulated players, for testing the checks on move timing. No real games informed the numbers.

A `Hand` models how long each move takes, and a `_Line` models the network delay. A player cannot
see a new card until the server has answered the move that revealed it.
"""

import random
from typing import NamedTuple

from games.engine import rules
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import VARIANTS


class Hand(NamedTuple):
    think_ms: float  # the median, for a move that needs a look
    spread: float = 0.55  # of its logarithm
    least_ms: float = 170
    drums: float = 0.03  # how often it turns several cards unseen
    trills: bool = False  # taps the stock and the waste in turn, blind, for the first pass
    round_trip_ms: float = 30
    outages: float = 0  # for each move
    is_a_person: bool = True


def program(ms):
    return Hand(ms, 0.05, 0, 0, round_trip_ms=2, is_a_person=False)


PEOPLE = {
    "fast": Hand(330, 0.4, drums=0.1, round_trip_ms=1),
    "slow": Hand(1600, 0.7),
    "laggy": Hand(600, round_trip_ms=400),
    "offline": Hand(500, outages=0.05),
    "blind": Hand(400, trills=True, round_trip_ms=1),
}
PROGRAMS = {
    "at full speed": program(10),
    "at the limit of 20 moves a second": program(48),
    "at 120 ms a move": program(120),
    "at a second a move": program(1000),
    "disguised as a person": Hand(700),
}


def opening(variant, seed, undo=UndoRule.SAFE):
    return GameState.start(deal(VARIANTS[variant], seed), undo)


def play(game, hand, rng, script=None):
    """Simulate a game, and return each move with its server time. With no `script`, be greedy."""
    moves, seen_cards, line = [], set(), _Line(hand, rng)
    clock, habit, is_first_pass = 0.0, [], True
    while not game.is_over:
        position = game.position
        if script:
            move, is_habit = script[game.seq], hand.is_a_person and _is_in_a_run(script, game.seq)
            taken = 1 if is_habit else None
        elif hand.trills and is_first_pass and position.base and position.stock:
            move, taken = _trill(game, moves, rng)
        else:
            habit = habit or _habit(game, hand, rng)
            move, taken = habit.pop(0) if habit else (_greedy(game, rng), None)
        if taken is None:
            is_remembered = hand.is_a_person and not is_first_pass and rng.random() < 0.5
            clock = max(clock, line.shown_at)
            taken = rng.uniform(90, 250) if is_remembered else _think(hand, rng)
        elif move[0] == "w":  # even a blind tap needs the card to be there
            clock = max(clock, line.shown_at)
        clock += taken
        game = game.play(move, line.send(clock))
        moves.append((move, game.ms))
        is_first_pass &= move != "redeal"
        if tops := set(rules.live_cards(game.position).values()) - seen_cards:
            seen_cards |= tops
            line.wait_for_answer()
    return moves


class _Line:
    def __init__(self, hand, rng):
        self.hand, self.rng = hand, rng
        self.shown_at = self.arrived_at = self.back_at = 0.0

    def send(self, at):
        if self.rng.random() < self.hand.outages:
            self.back_at = max(self.back_at, at + self.rng.uniform(2000, 30_000))
        self.arrived_at = max(self.arrived_at, max(at, self.back_at) + self._one_way())
        return round(self.arrived_at)

    def wait_for_answer(self):
        self.shown_at = self.arrived_at + self._one_way()

    def _one_way(self):
        return self.hand.round_trip_ms / 2 * self.rng.lognormvariate(0, 0.6)


def _think(hand, rng):
    return max(hand.least_ms, hand.think_ms * rng.lognormvariate(0, hand.spread))


def _greedy(game, rng):
    if not game.legal or game.seq >= 300:
        return "stop"
    return min(game.legal, key=lambda move: (move[-1] != "f", "-" not in move, rng.random()))


def _habit(game, hand, rng):
    """Return a burst of quick moves, if any: a sweep to the foundations, or repeated draws."""
    if not hand.is_a_person:
        return []
    if sweep := rules.sweep(game.position):
        # The key may be pressed on the off chance, as the card turns.
        first = rng.uniform(20, 120) if rng.random() < hand.drums else None
        return [(sweep[0], first), *((move, 1) for move in sweep[1:])]
    if "draw" in game.legal and rng.random() < hand.drums:
        turns = len(game.position.stock) // game.position.variant.cards_per_draw
        return [("draw", rng.uniform(60, 140)) for _ in range(min(turns, rng.randint(3, 12)))]
    return []


def _trill(game, moves, rng):
    """Return the next move and its delay, tapping stock and waste 11 to 18 times a second."""
    tap, has_drawn = rng.uniform(55, 90), moves[-1:] and moves[-1][0] == "draw"
    fits = [move for move in game.legal if move[0] == "w"]
    if has_drawn and fits:
        return fits[0], tap
    return "draw", 2 * tap if has_drawn else tap


def _is_in_a_run(script, index):
    return index and script[index].endswith("-f") and script[index - 1].endswith("-f")


def games(hand, count, seed):
    """Yield the opening and timed moves of each simulated game. One in five is Demon."""
    rng = random.Random(seed)
    for number in range(count):
        game = opening("duchess" if number % 5 else "demon", f"{seed} {number}")
        yield game, play(game, hand, rng)
