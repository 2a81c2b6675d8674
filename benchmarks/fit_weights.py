"""Fits the strong player's weights: `python -m benchmarks.fit_weights duchess`.

It plays random deals from random bases, choosing each step with a chance that rises with its
worth, and moves the weights towards the games that did better than others on the same deal
(REINFORCE, with Adam). It is seeded, and takes some minutes.
"""

import json
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from games.engine import rules
from games.engine.deals import deal
from games.engine.variants import VARIANTS
from games.solver import packed, strong
from games.solver.blind import turn
from games.solver.chances import WEIGHTS_FILE
from games.solver.packed import FOUNDED, MOST_STEPS, SIZE, WON
from games.solver.packing import pack
from games.solver.strong import FEATURES, WEIGHTS

Array = Any
F = TypeVar("F", bound=Callable[..., Any])

_ROUNDS, _DEALS_A_ROUND, _GAMES_A_DEAL = 1500, 400, 6
_SCALE = 100  # from log odds to the kernel's integers


def _jit(function: F) -> F:
    """With no cache, which would miss a change to the features."""
    return cast(F, numba.njit(function))


@_jit
def _play(deal: Array, state: Array, weights: Array, gradient: Array, scratch: Any) -> float:
    """Play one game, adding its choices' gradient of log likelihood. Returns its reward."""
    children, steps, seen, _ = scratch
    features, odds = np.zeros((MOST_STEPS, FEATURES), np.int64), np.zeros(MOST_STEPS)
    idle_turns = 0
    while state[FOUNDED] != WON:
        count = packed.expand(deal, state, 0, children, steps, 0, False)
        odds[count] = strong.may_turn(deal, state, idle_turns, count)
        if not count and not odds[count]:
            break
        strong.survey(deal, state, seen)
        for index in range(count):
            strong.note_features(deal, state, seen, steps[index], features[index])
            worth = 0.0
            for feature in features[index]:
                worth += weights[feature]
            odds[index] = np.exp(worth)
        total = odds[: count + 1].sum()
        chosen, left = 0, np.random.random() * total - odds[0]
        while left > 0 and chosen < count:
            chosen += 1
            left -= odds[chosen]
        for index in range(count):
            for feature in features[index]:
                gradient[feature] += (index == chosen) - odds[index] / total
        if chosen == count:
            turn(deal, state, 0)
        else:
            packed.copy(children, chosen * SIZE, state, 0)
        idle_turns = idle_turns + 1 if chosen == count else 0
    return float((state[FOUNDED] == WON) + packed.sum_nibbles(state[FOUNDED]) / 104)


@_jit
def _learn(deal: Array, start: Array, weights: Array, total: Array, seed: int) -> int:
    """Add one deal's gradient to `total`. Returns how many of its games were won."""
    np.random.seed(seed)
    gradients, rewards = np.zeros((_GAMES_A_DEAL, WEIGHTS)), np.zeros(_GAMES_A_DEAL)
    scratch = strong.new_scratch()
    for game in range(_GAMES_A_DEAL):
        rewards[game] = _play(deal, start.copy(), weights, gradients[game], scratch)
    for game in range(_GAMES_A_DEAL):
        advantage = rewards[game] - rewards.mean()
        for index in range(WEIGHTS):
            total[index] += advantage * gradients[game, index]
    return int((rewards > 1).sum())


def _start(variant: str, number: int) -> tuple[Array, Array]:
    position = deal(VARIANTS[variant], f"fit {number}")
    return pack(position if position.base else rules.apply(position, f"r{number % 4 + 1}-f"))


def fit(variant: str) -> list[int]:
    weights, mean, square = np.zeros((3, WEIGHTS))
    starts = [_start(variant, number) for number in range(100_000)]
    for turn_number in range(1, _ROUNDS + 1):
        gradient, wins = np.zeros(WEIGHTS), 0
        for number in range(turn_number * _DEALS_A_ROUND, (turn_number + 1) * _DEALS_A_ROUND):
            cards, state = starts[number % len(starts)]
            wins += _learn(cards, state, weights, gradient, number)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        rate = 0.05 * min(1, 2 - 2 * turn_number / _ROUNDS)
        weights += rate * mean / (np.sqrt(square / (1 - 0.99**turn_number)) + 0.1)
        if turn_number % 100 == 0:
            print(f"Round {turn_number}: {wins / _DEALS_A_ROUND / _GAMES_A_DEAL:.1%} won")
    return [round(weight * _SCALE) for weight in weights]


if __name__ == "__main__":
    fitted = {sys.argv[1]: fit(sys.argv[1])}
    WEIGHTS_FILE.write_text(json.dumps(json.loads(WEIGHTS_FILE.read_text()) | fitted) + "\n")
