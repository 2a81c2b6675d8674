import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import DECK
from games.engine.deals import lay_out
from games.engine.errors import IllegalMove
from games.engine.game import GameState, UndoRule
from games.engine.moves import MOVES
from games.engine.variants import DEMON, VARIANTS
from games.engine.views import game_view

BOARD_MOVES = sorted(MOVES - {"undo", "restart", "stop"})


@st.composite
def playouts(draw, undo=None):
    """Every state of a game played at random, and the moves between them."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    variant = draw(st.sampled_from(list(VARIANTS.values())))
    opening = lay_out(variant, tuple(chance.sample(DECK, 52)))
    states, moves = [GameState.start(opening, undo or draw(st.sampled_from(UndoRule)))], []
    for seq in range(draw(st.integers(1, 160))):
        game = states[-1]
        carrying = [move for move in game.legal if "-" in move]
        choices = game.legal + carrying * 4 + ["undo"] * game.can_undo
        if not choices:
            break
        moves.append(chance.choice(choices))
        states.append(game.play(moves[-1], seq))
    return states, moves


def refusal(game, move):
    try:
        game.play(move, 0)
    except IllegalMove as error:
        return str(error)
    return None


@given(playouts())
def test_the_52_cards_are_conserved(playout):
    for game in playout[0]:
        at = game.position
        piles = [*at.reserve, *at.tableau, *at.foundations, at.waste, at.stock]
        assert sorted(card for pile in piles for card in pile) == sorted(DECK)


@given(playouts(UndoRule.FULL))
def test_undo_restores(playout):
    for game in playout[0][::5]:
        for move in game.legal:
            after = game.play(move, 0)
            if not after.is_over:
                back = after.play("undo", 0)
                assert game_view(back) == game_view(game) | {"seq": game.seq + 2}
                assert back.position == game.position


@given(playouts())
def test_a_move_is_accepted_exactly_when_it_is_offered(playout):
    for game in playout[0][::4]:
        assert [move for move in BOARD_MOVES if not refusal(game, move)] == game.legal
        assert (refusal(game, "undo") is None) == game.can_undo
        assert (refusal(game, "restart") is None) == game.can_restart


@given(playouts())
def test_a_sweep_can_be_played(playout):
    for game in playout[0][::3]:
        for move in game_view(game)["sweep"]:
            assert move.endswith("-f")
            game = game.play(move, 0)
        if game.position.base and game.position.variant != DEMON:
            assert not any(move.endswith("-f") for move in game.legal)


@given(playouts(), st.integers(0, 2**32))
def test_no_view_or_refusal_depends_on_an_unturned_card(playout, seed):
    states, moves = playout
    opening = states[0].opening
    unturned = set(opening.stock)
    if opening.variant == DEMON:
        unturned |= set(opening.reserve[0][:-1])
    for game in states:
        at = game.position
        unturned &= {*at.stock, *at.reserve[0][:-1]}

    cards = sorted(unturned)
    swap = dict(zip(cards, random.Random(seed).sample(cards, len(cards)), strict=True))

    def swapped(pile):
        return tuple(swap.get(card, card) for card in pile)

    other = opening._replace(
        talon=swapped(opening.talon), reserve=tuple(map(swapped, opening.reserve))
    )
    twin = GameState.start(other, states[0].undo_rule)
    for seq, (game, move) in enumerate(zip(states, [*moves, None], strict=True)):
        assert game_view(twin) == game_view(game)
        if move:
            twin = twin.play(move, seq)
    for move in BOARD_MOVES:
        assert refusal(twin, move) == refusal(states[-1], move)


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_a_deal_uses_every_card_once(variant):
    at = lay_out(variant, DECK)
    assert sum((*at.reserve, *at.foundations, *at.tableau, at.stock), ()) == DECK
