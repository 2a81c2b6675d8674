import itertools
import json
import random

import pytest

from games.engine import rules
from games.engine.cards import DECK
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import DUCHESS, VARIANTS
from games.engine.views import board_view
from games.solver import jobs, packed, strong
from games.solver import review as reviews
from games.solver.chances import WEIGHTS_FILE, Chance
from games.solver.history import stages_of
from games.solver.packing import pack
from tests.support.lines import SEED, WIN, position_after
from tests.support.positions import careless_game

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(reviews, "_FIRST_LOOK", 12)
    monkeypatch.setattr(reviews, "_SECOND_LOOK", 30)


def never_shown(opening, moves):
    """By the boards that the server would have sent, and not by the review's own reckoning."""
    game = GameState.start(opening, UndoRule.FULL)
    boards = [board_view(game.position)]
    boards += [board_view((game := game.play(move, 0)).position) for move in moves]
    return [card for card in DECK if f'"{card}"' not in json.dumps(boards)]


def with_shuffled(opening, cards, chance):
    swap = dict(zip(cards, chance.sample(cards, len(cards)), strict=True))
    talon, *reserve = (
        tuple(swap.get(card, card) for card in pile) for pile in (opening.talon, *opening.reserve)
    )
    return opening._replace(talon=talon, reserve=tuple(reserve))


@each_variant
def test_a_review_never_depends_on_a_card_that_was_not_turned(variant, hasty):
    chance, curves = random.Random(5), set()
    for seed in range(25):
        opening = deal(variant, str(seed))
        moves = careless_game(opening, chance, chance.randrange(45), undos=0.1)
        hidden = never_shown(opening, moves)
        assert stages_of(opening, moves)[-1].unseen == set(hidden)
        found = reviews.review(stages_of(opening, moves))
        assert reviews.review(stages_of(with_shuffled(opening, hidden, chance), moves)) == found
        curves.add(str(found["chances"]))
    assert len(curves) > 15


@each_variant
def test_a_choice_is_judged_without_the_cards_that_were_turned_after_it(variant):
    chance = random.Random(6)
    for seed in range(10):
        opening = deal(variant, str(seed))
        moves = careless_game(opening, chance, 60)
        other = with_shuffled(opening, never_shown(opening, moves[:15]), chance)
        twins = stages_of(opening, moves)[15], stages_of(other, moves[:15])[15]
        ours, theirs = (Chance(each.position, each.unseen, moves[15]) for each in twins)
        assert ours.play_up_to(100).wins == theirs.play_up_to(100).wins


@each_variant
def test_the_chances_rise_only_when_a_new_card_turns(variant, hasty):
    opening = deal(variant, SEED)
    stages = stages_of(opening, careless_game(opening, random.Random(7), 150))
    for (_, before), (seq, after) in itertools.pairwise(reviews.review(stages)["chances"]):
        assert after <= before or stages[seq].unseen < stages[seq - 1].unseen


@each_variant
def test_every_feature_has_a_weight_of_its_own(variant):
    assert len(json.loads(WEIGHTS_FILE.read_bytes())[variant.name]) == strong.WEIGHTS
    chance, (children, steps, seen, features) = random.Random(8), strong.new_scratch()
    for seed in range(60):
        opening = deal(variant, str(seed))
        for stage in stages_of(opening, careless_game(opening, chance, 130))[1:]:
            cards, state = pack(stage.position)
            strong.survey(cards, state, seen)
            for step in steps[: packed.expand(cards, state, 0, children, steps, 0, False)]:
                strong.note_features(cards, state, seen, step, features)
                assert list(features // strong.VALUES % strong.FEATURES) == [*range(len(features))]


def test_the_simulated_player_is_strong():
    firsts = [stages_of(deal(DUCHESS, f"strong {number}"), [])[0] for number in range(60)]
    chances = [Chance(each.position, each.unseen, "r1-f").play_up_to(20) for each in firsts]
    assert sum(chance.percent for chance in chances) / len(chances) > 50


def test_a_win_that_is_thrown_away_is_the_costliest_mistake():
    sound = WIN[: WIN.index("redeal") + 1]
    found = jobs.review_game(
        "duchess", SEED, [*sound, *["draw"] * len(position_after(sound).stock), "stop"]
    )
    top = found["mistakes"][0]
    assert (top["move"], top["seq"] > len(sound), found["chances"][-1][1]) == ("draw", True, 0)
    assert top["options"][top["better"]] == top["before"] > top["after"] + 40
    before = stages_of(deal(DUCHESS, SEED), [*sound, *["draw"] * len(position_after(sound).stock)])[
        top["seq"] - 1
    ]
    assert sorted(top["options"]) == rules.legal_moves(before.position)


def test_a_won_game_ends_at_100_and_an_unplayed_one_has_the_deals_chance(hasty):
    assert jobs.review_game("duchess", SEED, WIN)["chances"][-1] == [len(WIN), 100]
    unplayed = jobs.review_game("duchess", SEED, ["stop"])
    assert ([seq for seq, _ in unplayed["chances"]], unplayed["mistakes"]) == ([0], [])


def test_moves_that_were_taken_back_are_no_mistakes(hasty):
    moves = ["r1-f", *["draw"] * 36, "redeal", *["draw"] * 36, "restart", *WIN]
    found = jobs.review_game("duchess", SEED, moves)
    assert (found["mistakes"], found["worst_luck"]) == ([], None)


def test_the_stocks_last_card_is_no_news():
    # In this game the simulated player goes wrong after that draw, and the real one did not.
    opening = deal(DUCHESS, SEED)
    games = (jobs.bot_moves(opening, "full", 2, number, []) for number in itertools.count())
    moves = next(each for each in games if (each[0], each[-1]) == ("r3-f", "stop") and each[100:])
    found = jobs.review_game("duchess", SEED, moves)
    assert found["mistakes"]
    for mistake in found["mistakes"]:
        assert dict(found["chances"])[mistake["seq"]] < mistake["before"]
