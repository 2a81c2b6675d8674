import itertools
import json
import math
import random
from statistics import mean

import pytest

from games.engine import rules
from games.engine.cards import DECK
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import DUCHESS, VARIANTS
from games.engine.views import board_view
from games.solver import jobs, packed, playouts, strong
from games.solver import review as reviews
from games.solver.chances import WEIGHTS_FILE, Chance
from games.solver.compiled import array
from games.solver.history import Stage, stages_of
from games.solver.packing import pack
from games.solver.worth import with_cards_swapped, worth_of
from tests.support.lines import SEED, WIN, position_after
from tests.support.positions import careless_game

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(reviews, "_ROUGH_GAMES", 12)
    monkeypatch.setattr(reviews, "_REFINED_GAMES", 30)


def never_shown(opening, moves):
    """By the boards that the server would have sent, and not by the review's own reckoning."""
    game = GameState.start(opening, UndoRule.FULL)
    boards = [board_view(game.position)]
    boards += [board_view((game := game.play(move, 0)).position) for move in moves]
    return [card for card in DECK if f'"{card}"' not in json.dumps(boards)]


def with_shuffled(opening, cards, chance):
    swaps = dict(zip(cards, chance.sample(cards, len(cards)), strict=True))
    return with_cards_swapped(opening, swaps)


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


def weighed(stages):
    """The review's value of each stage, and of the move that was played from it."""
    alternatives = reviews._alternatives(stages, 0)
    reviews._estimate_roughly(alternatives)
    values, choices = reviews._evaluate_stages(stages, alternatives)
    return [each.percent for each in values], [each.options[each.move].percent for each in choices]


@each_variant
def test_no_card_changes_the_chances_by_more_than_its_odds_allow(variant, hasty):
    chance, turns = random.Random(9), 0
    for seed in range(6):
        opening = deal(variant, str(seed))
        careful = jobs.solve_deal(variant.name, str(seed), 3000)["line"]
        stages = stages_of(opening, careful or careless_game(opening, chance, 150, undos=0.1))
        values, moves = weighed(stages)
        for index, (stage, following) in enumerate(itertools.pairwise(stages)):
            outcomes = math.perm(len(stage.unseen), len(stage.unseen - following.unseen))
            # This is what the outcomes that did not happen must have been worth between them.
            others = moves[index] * outcomes - values[index + 1]
            assert -1e-6 * outcomes <= others <= 100 * (outcomes - 1) + 1e-6 * outcomes
            turns += outcomes > 1
    assert turns > 40


def draws_and_sequels(unseen, seed):
    """What the review says of one draw and of the position after it, for each card it may turn."""
    opening = deal(DUCHESS, f"draws {seed}")
    stages = stages_of(opening, jobs.bot_moves(opening, "full", 2, seed, []))
    *_, before = (each for each in stages if len(each.unseen) == unseen)
    top, sequels = before.position.stock[0], []
    draws = [worth_of(before.position, before.unseen, "draw").play_up_to(400).percent]
    for card in sorted(before.unseen):
        position = with_cards_swapped(before.position, {top: card, card: top})
        drawn = Stage(1, "draw", rules.apply(position, "draw"), before.unseen - {card})
        values, [draw] = weighed([before._replace(position=position), drawn])
        draws, sequels = [*draws, draw], [*sequels, values[1]]
    return draws, sequels


@pytest.mark.parametrize(("unseen", "tolerance"), [(2, 3), (3, 3), (4, 5), (8, 10)])
def test_a_draw_is_worth_the_mean_of_what_can_follow_it(unseen, tolerance):
    cases = (draws_and_sequels(unseen, seed) for seed in range(200))
    telling = [*itertools.islice((each for each in cases if max(each[1]) > min(each[1]) + 25), 2)]
    assert len(telling) == 2
    for draws, sequels in telling:
        assert draws == pytest.approx([mean(sequels)] * len(draws), abs=tolerance)


def test_with_few_cards_unseen_the_games_go_through_every_order():
    guess, orders = array([0] * 4), set()
    for game in range(7, 7 + 24):
        playouts._lay_numbered_order(guess, array(range(4)), array([5, -1, 6, 7, -1, 8]), game)
        orders.add(tuple(guess))
    assert orders == set(itertools.permutations([5, 6, 7, 8]))


def test_the_solvers_own_win_is_not_said_to_hang_on_an_impossible_card():
    line = jobs.solve_deal("duchess", SEED)["line"]
    stages, found = stages_of(deal(DUCHESS, SEED), line), jobs.review_game("duchess", SEED, line)
    for mistake in found["mistakes"]:
        *_, then = (chance for seq, chance in found["chances"] if seq <= mistake["seq"])
        assert (mistake["after"] + 1) * max(len(stages[mistake["seq"] - 1].unseen), 1) >= then
    assert (stages[70].move, len(stages[69].unseen)) == ("draw", 2)
    assert weighed(stages)[1][69] >= 50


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


STUCK = [*WIN[:3], *["draw"] * 36, "redeal", *["draw"] * 36]


@pytest.mark.parametrize(
    ("afterwards", "went_back_at"),
    [
        (["restart", "stop"], 77),
        (["undo"] * 76 + ["stop"], 77),
        (["undo", "restart", "r1-f", "draw"], 77),
        (["restart", WIN[0], "stop"], 77),  # which only equals the score
        (["stop"], None),
    ],
)
def test_the_attempt_that_set_the_score_is_reviewed(hasty, afterwards, went_back_at):
    alone = jobs.review_game("duchess", SEED, STUCK)
    found = jobs.review_game("duchess", SEED, [*STUCK, *afterwards])
    rest = [[77, 76 + len(afterwards) - ("stop" in afterwards)]] if went_back_at else []
    assert found == alone | {"went_back_at": went_back_at, "unreviewed": rest}
    assert (found["chances"][-1][1], bool(found["mistakes"])) == (0, True)


@pytest.mark.parametrize(
    ("moves", "unreviewed"),
    [
        ([*STUCK, "restart", *WIN], [[1, 77]]),
        ([*STUCK, *["undo"] * 73, *WIN[3:]], [[4, 149]]),
        ([*WIN[:9], "undo", *WIN[8:9], "draw", "undo", "stop"], [[9, 10], [12, 13]]),
    ],
)
def test_no_chance_is_given_for_moves_that_were_taken_back(hasty, moves, unreviewed):
    found = jobs.review_game("duchess", SEED, moves)
    assert (found["unreviewed"], found["went_back_at"]) == (unreviewed, None)


def test_the_stocks_last_card_is_no_news():
    # In this game the simulated player goes wrong after that draw, and the real one did not.
    opening = deal(DUCHESS, SEED)
    games = (jobs.bot_moves(opening, "full", 2, number, []) for number in itertools.count())
    moves = next(each for each in games if (each[0], each[-1]) == ("r3-f", "stop") and each[100:])
    found = jobs.review_game("duchess", SEED, moves)
    assert found["mistakes"]
    for mistake in found["mistakes"]:
        assert dict(found["chances"])[mistake["seq"]] < mistake["before"]
