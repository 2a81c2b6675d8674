import itertools
import json
import random

import pytest
from playwright.sync_api import expect

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import DEMON, DUCHESS
from games.engine.views import board_view
from tests.support.browser import PHONE, WITH_MOTION
from tests.support.clients import Client
from tests.support.lines import SEED, WIN
from tests.support.needs import eventually
from tests.support.positions import careless_game

OPENING = deal(DUCHESS, SEED)
REMEMBER = """async games => {
    const { CardMemory } = await import("/static/frontend/js/play/memory.js");
    const { predict } = await import("/static/frontend/js/play/predict.js");
    let [turned, wrong] = [0, 0];
    for (const steps of games) {
        const memory = new CardMemory();
        steps.forEach(({ move, board, missed }, index) => {
            if (move && move !== "undo" && move !== "restart") {
                const guess = memory.fillIn(predict(steps[index - 1].board, move));
                const hidden = each => [...each.waste, ...each.reserve[0]];
                const [ours, theirs] = [guess, board].map(hidden);
                wrong += ours.some((card, place) => card && card !== theirs[place]);
                turned += move === "draw" && guess.waste.at(-1) !== null;
            }
            if (!missed) memory.note(board);
        });
    }
    return [turned, wrong];
}"""


def test_empty_foundations_show_the_base(window):
    seed = next(s for s in map(str, range(99)) if deal(DUCHESS, s).reserve[0][-1][0] == "7")
    window.solo(seed=seed)
    expect(window.pile("f2")).to_have_text("")
    window.play("r1-f")
    for pile in ("f2", "f3", "f4"):
        expect(window.pile(pile)).to_have_text("7")
    expect(window.page.locator(".marked")).to_have_count(0)


def test_redeal_undo_redeal_shows_the_same_cards(window):
    window.solo()
    for move in ["r1-f", *["draw"] * 36]:
        window.play(move)
    for _ in range(2):
        expect(window.pile("stock")).to_have_text("1 redeal")
        for move in ("redeal", "draw", "draw"):
            window.play(move)
        window.expect_top("w", OPENING.stock[1])
        assert window.cards("w") == list(OPENING.stock[:2])
        for _ in range(3):
            window.button("Undo").click()


def test_demon_hides_its_reserve(window):
    window.solo(variant="demon")
    opening = deal(DEMON, SEED)
    window.play("draw")
    window.expect_top("w", opening.stock[2])
    assert window.cards("r1") == [opening.reserve[0][-1]]


def test_a_move_shows_before_its_answer_and_a_refused_one_goes_back(open_window, line):
    window = open_window(line.url, **WITH_MOTION)
    window.solo()
    line.holding = True
    window.play("r1-f")
    window.expect_top("f1", OPENING.reserve[0][-1])
    window.drag("t1", "t3")
    window.expect_top("t3", "TS")
    line.holding = False
    expect(window.page.locator("#toast")).to_contain_text(
        "The 2 of diamonds takes only a black Ace"
    )
    window.expect_top("t1", "TS")


def test_restart(window):
    window.solo()
    window.play("r1-f")
    window.button("Restart").click()
    window.page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    expect(window.page.locator(".marked")).to_have_count(4)


@pytest.mark.parametrize("answer_was_lost", [False, True])
def test_it_says_when_offline_then_reconnects_and_resends(
    open_window, line, server, answer_was_lost
):
    window = open_window(line.url)
    race_id = window.solo()
    line.holding = answer_was_lost
    window.play("r1-f")
    eventually(lambda: Client(server.url).get(f"/races/{race_id}")["players"][0]["seq"] == 1)
    line.cut()
    expect(window.page.locator("#offline")).to_be_visible()
    window.play("draw")
    window.play("draw")
    line.mend()
    window.expect_top("w", OPENING.stock[1])
    expect(window.page.locator("#offline")).to_be_hidden()
    window.stored_game(race_id, 3)


def test_a_stale_tab_gives_way_to_the_true_board(open_window, line):
    stale, other = open_window(line.url), open_window()
    race_id = stale.solo()
    line.cut()
    for move in ("r2-f", "draw", "draw"):
        stale.play(move)

    other.context.add_cookies(stale.context.cookies())
    other.page.goto(f"/races/{race_id}")
    other.pile("r3").click()
    true_game = other.stored_game(race_id, 1)

    line.mend()
    expect(stale.page.locator("#toast")).to_contain_text("another window")
    stale.expect_top("f1", OPENING.reserve[2][-1])
    assert stale.cards("w") == []
    assert stale.api(f"/races/{race_id}/game") == true_game


def test_a_double_click_plays_one_card(open_window):
    window = open_window(**WITH_MOTION)
    race_id = window.solo()
    window.pile(WIN[0][:2]).dblclick()
    window.play("draw")
    assert window.stored_game(race_id, 2)["board"]["waste_count"] == 1


def test_a_drag_replaces_a_tap_that_is_still_waiting(open_window, line):
    window = open_window(line.url)
    race_id = window.solo()
    line.holding = True
    window.play("r3-f")
    window.pile("r1").click()
    window.drag("r1", "t2")
    line.holding = False
    window.play("draw")
    assert window.stored_game(race_id, 3)["board"]["reserve"][0] == ["6H", "4D"]


@pytest.mark.parametrize("size", [(360, 640), (700, 350), (1280, 800)], ids=str)
@pytest.mark.parametrize("is_left_handed", [False, True])
def test_the_fans_lie_across_the_top_and_no_two_piles_touch(open_window, size, is_left_handed):
    has_mouse = size[0] > 1000
    device = {} if has_mouse else PHONE
    window = open_window(**device | {"viewport": {"width": size[0], "height": size[1]}})
    chosen = json.dumps({"left-handed": is_left_handed})
    window.context.add_init_script(f"localStorage['duchess-preferences'] = '{chosen}'")
    window.solo_from([WIN[0], "draw", "draw", "draw"])
    names = [kind + number for kind in "rft" for number in "1234"] + ["w", "stock"]
    boxes = {name: window.pile(name).bounding_box() for name in names}
    fans, others = [boxes[name] for name in names[:4]], [boxes[name] for name in names[4:]]
    assert len({fan["y"] for fan in fans}) == 1
    assert [fan["x"] for fan in fans] == sorted(fan["x"] for fan in fans)
    assert max(fan["y"] + fan["height"] for fan in fans) < min(box["y"] for box in others)
    assert (boxes["stock"]["y"] < size[1] / 2) == has_mouse  # near the piles, or under a thumb
    assert (boxes["stock"]["x"] < boxes["t1"]["x"]) == is_left_handed
    for one, other in itertools.combinations(boxes.values(), 2):
        assert any(
            one[at] + one[length] < other[at] or other[at] + other[length] < one[at]
            for at, length in (("x", "width"), ("y", "height"))
        )


def test_cards_of_the_second_pass_turn_with_no_round_trip_even_after_a_reload(open_window, line):
    window = open_window(line.url)
    race_id = window.solo()
    first_pass = [*WIN[:5], *["draw"] * 35]  # the stock's first card is played
    for move in first_pass:
        window.play(move)
    window.expect_top("w", OPENING.stock[-1])
    window.page.reload()
    window.expect_top("w", OPENING.stock[-1])
    line.holding = True
    for move in ("redeal", "draw", "draw"):
        window.play(move)
    assert window.cards("w") == list(OPENING.stock[1:3])
    line.holding = False
    assert window.stored_game(race_id, 43)["board"]["waste"] == window.cards("w")


@pytest.mark.parametrize("variant", [DUCHESS, DEMON], ids=["duchess", "demon"])
def test_only_a_card_that_was_seen_turns_at_once_after_an_undo(open_window, line, variant):
    window, stock = open_window(line.url), deal(variant, SEED).stock
    window.solo(variant=variant.name)
    for move in ["r1-f", "draw"][variant == DEMON :]:
        window.play(move)
    window.expect_top("w", stock[variant.cards_per_draw - 1])
    line.holding = True
    window.button("Undo").click()
    window.play("draw")
    assert window.cards("w") == list(stock[: variant.cards_per_draw])
    window.play("draw")
    expect(window.pile("w").locator(".card").last).to_have_class("card back")
    line.holding = False
    window.expect_top("w", stock[2 * variant.cards_per_draw - 1])


@pytest.mark.parametrize("variant", [DUCHESS, DEMON], ids=["duchess", "demon"])
def test_a_remembered_card_is_never_wrong_whatever_the_page_has_missed(window, variant):
    chance, games = random.Random(1), []
    for seed in range(30):
        game = GameState.start(deal(variant, str(seed)), UndoRule.FULL)
        games.append([{"board": board_view(game.position)}])
        for move in careless_game(game.position, chance, 200, undos=0.1):
            game = game.play(move, 0)
            is_missed = seed % 2 and chance.random() < 0.5
            games[-1].append(
                {"move": move, "board": board_view(game.position), "missed": is_missed}
            )
    window.page.goto("/")
    turned, wrong = window.page.evaluate(REMEMBER, json.loads(json.dumps(games)))
    assert (wrong, turned > 300) == (0, True)
