"""Positions and games for the solver's tests, and a brute-force search to check it against."""

from games.engine import rules
from games.engine.diagrams import board
from games.engine.game import GameState, UndoRule
from games.engine.variants import DUCHESS


def can_win_unpruned(start):
    """Return whether a position can be won, by searching every reachable position."""
    seen, open_positions = {start}, [start]
    while open_positions:
        position = open_positions.pop()
        if position.is_won:
            return True
        fresh = {rules.apply(position, move) for move in rules.legal_moves(position)} - seen
        seen |= fresh
        open_positions += fresh
    return False


def small_position(variant, chance):
    """Return a random position with 13 cards left to play, which may or may not be winnable."""
    ranks = ("A23456789TJQK" * 2)[chance.randrange(13) :][:13]
    short = dict(
        zip(
            chance.sample("CDHS", 4),
            chance.choice([(7, 6, 0, 0), (9, 2, 1, 1), (11, 2, 0, 0)]),
            strict=True,
        )
    )
    cards = [rank + suit for suit, count in short.items() for rank in ranks[13 - count :]]
    chance.shuffle(cards)
    piles = [
        f"f {' '.join(rank + suit for rank in ranks[: 13 - count])}"
        for suit, count in short.items()
    ]
    piles += [f"t{number} {cards.pop()}" for number in "1234"]
    fans = ["r1"] if variant.refills_spaces else ["r1", "r2"]
    piles += [f"{fan} {cards.pop()} {cards.pop()}" for fan in fans]
    turned = chance.randrange(len(cards))
    piles += [f"w {' '.join(cards[:turned])}", f"stock {' '.join(cards[turned:])}"]
    is_redealt = variant == DUCHESS and chance.random() < 0.6
    return board(";".join(piles + ["redealt"] * is_redealt), variant)


def careless_game(opening, chance, length, undos=0.0):
    """Return a random sequence of legal moves, biased towards moving cards between piles."""
    game, moves = GameState.start(opening, UndoRule.FULL), []
    while len(moves) < length and game.legal:
        carrying = [move for move in game.legal if "-" in move]
        goes_back = game.can_undo and chance.random() < undos
        back = ["undo"] * 9 + ["restart"]
        moves.append(chance.choice(back if goes_back else game.legal + carrying * 5))
        game = game.play(moves[-1], 0)
    return moves
