"""The review on the result and replay pages."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from games.engine.views import board_view
from tests.support.browser import DESKTOP, PHONE
from tests.support.clients import Client
from tests.support.lines import SEED, WIN, position_after

SOUND = WIN[: WIN.index("redeal") + 1]
THROWN_AWAY = [*SOUND, *["draw"] * len(position_after(SOUND).stock), "stop"]
SCRIPTS = "/static/frontend/js"
CARD = r"the (10|[2-9AJQK])[♣♦♥♠]"


def lose(window, rival, pause_s=0):
    """Returns the race's id, and the player's part of its analysis."""
    race_id = window.race_against(rival, undo="full")
    with rival.socket(race_id) as socket:
        socket.play(WIN[:-1])
    time.sleep(pause_s)
    window.send_moves(race_id, THROWN_AWAY)
    rival.play(race_id, WIN[-1:], first=len(WIN))
    expect(window.page.locator("#bases li")).to_have_count(4, timeout=90_000)
    return race_id, window.api(f"/races/{race_id}/analysis")["players"][0]


def rig_analysis(window, change):
    def answer(route):
        route.fulfill(**change(route.fetch().json()))

    window.page.route("**/analysis", answer)
    window.page.reload()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_lost_game_is_explained_in_cards_with_the_chart_in_view(open_window, ann, device):
    window = open_window(**device)
    page = window.page
    _, found = lose(window, ann, pause_s=3)
    said = rf"^Drawing past {CARD}. cost you most: .*\d+% to .*\d+%\. .*{CARD}.* was better\.$"
    expect(page.locator("#costliest")).to_have_text(re.compile(said))
    expect(page.locator("#hindsight")).to_contain_text(f"Move {found['losing_move']} lost the game")
    expect(page.locator("#pace")).to_contain_text(
        re.compile(r"^You lost most time .*: 0:\d\d.*, against the winner’s 0:\d\d\.")
    )
    expect(page.locator(".chart .line")).to_have_count(2)
    for part in ("#chart", "#rematch"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    page.get_by_label("Whose game").select_option("Ann’s game")
    expect(page.locator("#hindsight")).to_have_text("They found a win.")
    page.get_by_label("Whose game").select_option("Your game")
    window.button("Show it").click()
    expect(page.locator(".caption").first).to_have_text(re.compile(f"Better here: .*{CARD}"))
    expect(page.locator(".screen").first.locator(".hinted")).to_have_count(2)
    expect(page.locator(".mark.mistake").first).to_be_visible()
    expect(page.locator("#chart")).to_be_in_viewport(ratio=1)


def test_trying_it_again_says_whether_the_new_choice_was_better(window, ann):
    _, found = lose(window, ann)
    mistake, prompt = found["mistakes"][0], window.page.locator("#prompt")
    window.button("Try it again").click()
    expect(prompt).to_contain_text("Find better than drawing past")
    window.play(mistake["move"])
    expect(prompt).to_contain_text("The same move as last time")
    window.button("Undo").click()
    expect(prompt).to_contain_text("Find better")
    window.play(mistake["better"])
    expect(prompt).to_contain_text("Better, and as good as any")
    window.page.reload()
    expect(prompt).to_contain_text("Better, and as good as any")


def test_the_quick_finding_shows_first_and_a_range_is_drawn_where_no_move_is_named(window, ann):
    page, (_, found) = window.page, lose(window, ann)
    quick = {name: found[name] for name in ("chances", "mistakes", "excused", "unreviewed")}
    quick["worst_luck"] = {"seq": 4, "before": 48, "after": 23}
    rig_analysis(
        window, lambda _: {"status": 202, "json": {"status": "pending", "reviews": [quick]}}
    )
    expect(page.locator("#costliest")).to_contain_text("cost you most")
    expect(page.locator("#luck")).to_contain_text("Move 4 was just bad luck: turning up the 7♣")
    expect(page.locator("#hindsight")).to_have_text("Working it out…")

    def as_a_range(analysis):
        vague = {"winnable_until": 3, "winning_move": "draw", "losing_move": None}
        analysis["players"][0] |= vague
        return {"body": json.dumps(analysis)}

    rig_analysis(window, as_a_range)
    expect(page.locator("#hindsight")).to_contain_text("after move 3. The way to it was drawing.")
    expect(page.locator(".chart .range")).to_be_visible()
    window.button("Show the last known win").click()
    expect(page.locator(".caption").first).to_have_text("A win from here: drawing")


def test_a_winner_who_restarted_is_told_of_the_attempt_that_won_the_race(open_window, ann):
    window = open_window(**PHONE)
    page, race_id = window.page, window.race_against(ann, undo="full")
    window.send_moves(race_id, [*THROWN_AWAY[:-1], "restart", *["r1-f", "undo"] * 10, "stop"])
    ann.play(race_id, ["stop"])
    expect(page.locator("#result-title")).to_have_text("You won!")
    said = re.compile(r"Move \d+ left no way to clear the deal")
    expect(page.locator("#hindsight")).to_contain_text(said, timeout=90_000)
    scope = page.locator("#review-scope")
    expect(scope).to_contain_text("A race can be won on cards, without clearing the deal.")
    expect(scope).to_contain_text(f"You restarted at move {len(THROWN_AWAY)}, and got no further.")
    expect(page.locator("#costliest")).to_contain_text("cost you most")


def test_the_chart_gives_no_chance_for_an_attempt_that_it_did_not_review(window):
    race_id = window.solo()
    window.send_moves(race_id, [*THROWN_AWAY[:-1], "restart", *WIN])
    window.button("See the result").click()
    expect(window.page.locator("#gaps-note")).to_be_visible(timeout=90_000)
    # In one step, since the chart is drawn again as findings come.
    widths = "['line', 'grid'].map(n => document.querySelector(`.chart .${n}`).getBBox().width)"
    line, axis = window.page.evaluate(widths)
    assert 0 < line < 0.9 * axis


def test_the_second_to_join_is_gold_and_named_in_full_on_a_phones_chart(open_window, server):
    window, host = open_window(**PHONE), Client.guest(server.url, "W" * 24)
    race_id = host.post("/races", {"seed": SEED, "seats": 2, "countdown_s": 0})["id"]
    window.solo()  # which makes the window a guest
    csrf = next(each["value"] for each in window.context.cookies() if each["name"] == "csrftoken")
    page = window.page
    assert page.request.post(f"/api/v1/races/{race_id}/join", headers={"X-CSRFToken": csrf}).ok
    host.post(f"/races/{race_id}/start")
    page.goto(f"/races/{race_id}")
    fill = "bar => getComputedStyle(bar).backgroundColor"
    bars = [
        page.locator(f"#progress {row} .up").evaluate(fill) for row in (".mine", "li:not(.mine)")
    ]
    window.send_moves(race_id, ["stop"])
    host.play(race_id, ["stop"])
    for path in ("", "/replay"):
        page.goto(f"/races/{race_id}{path}")
        keys = page.locator("#legend li")
        expect(keys).to_have_text(["You", "W" * 24])
        swatches = "keys => keys.map(key => getComputedStyle(key, '::before').backgroundColor)"
        assert keys.evaluate_all(swatches) == bars
        assert keys.first.evaluate("key => key.scrollWidth <= key.clientWidth")


def sentence(window, module, expression):
    script = f"async () => {{ const m = await import('{SCRIPTS}/{module}'); return {expression} }}"
    window.page.goto("/")
    return window.page.evaluate(script)


BOARD = json.dumps(board_view(position_after(WIN[:1])))


def test_the_two_findings_never_contradict_each_other(window):
    found = {
        "mistakes": [{"seq": 2, "move": "draw", "better": "redeal", "before": 100, "after": 0}],
        "chances": [[0, 100], [2, 0]],
        "winnable_until": 2,
        "lost_at": 3,
        "losing_move": 3,
    }
    game = json.dumps({"moves": [["draw", 0]] * 3, "status": "stopped"})
    said = sentence(
        window,
        "review/words.js",
        f"m.describeCostliestMove({BOARD}, {json.dumps(found)}, m.SECOND_PERSON)"
        f" + m.describeTurningPoint({json.dumps(found)}, {game}, "
        f"Array(4).fill({BOARD}), m.SECOND_PERSON).words",
    )
    assert "A win was still there, but hard to find." in said
    assert said.endswith("By then a win was very hard to find.")


def test_a_fall_at_a_hinted_move_is_explained(window):
    found = json.dumps({"excused": [{"seq": 1, "before": 93, "after": 41, "reason": "hint"}]})
    said = sentence(window, "review/words.js", f"m.describeExcusedDrop({found}, m.SECOND_PERSON)")
    assert said.startswith("Move 1 took the chance from 93% to 41%, but it was a hint, and no mist")


def test_a_player_who_stalled_is_not_told_that_they_kept_pace(window):
    def played(moves, ms):
        boards = [board_view(position_after(moves[:seq])) for seq in range(len(moves) + 1)]
        return json.dumps({"moves": list(zip(moves, ms, strict=True)), "boards": boards})

    mine, theirs = played(WIN[:2], [1000, 140_000]), played(WIN, range(1000, 1000 + len(WIN)))
    said = sentence(
        window, "review/pace.js", f"m.describeLostTime({mine}, {theirs}, {{You: 'You'}})"
    )
    assert said.startswith("You lost most time getting to 16 cards out: 2:19 without getting there")
