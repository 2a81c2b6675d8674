"""What a player sees of the other during a race, and the forms and phones that lead to one."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.deals import deal
from games.engine.variants import DEMON
from tests.support.browser import PHONE
from tests.support.clients import Client
from tests.support.lines import SEED, WIN
from tests.support.needs import eventually

NOTE_WAKE_LOCKS = """
    window.locks = 0;
    Object.defineProperty(navigator, "wakeLock", {value: {
        request: async () => (locks++, {release: async () => locks--}),
    }});
"""


def two_windows(open_window):
    ann, bob = open_window(**PHONE), open_window()
    race_id = ann.open_race("Race a friend", countdown_s=0)
    bob.page.goto(f"/races/{race_id}")
    bob.button("Join the race").click()
    for window in (ann, bob):
        window.button("Ready").click()
    for window in (ann, bob):
        expect(window.pile("t1")).to_be_visible()
    return ann, bob, race_id


def test_each_bar_has_its_counts_and_ping(open_window):
    ann, bob, _ = two_windows(open_window)
    for move in WIN[:3]:
        ann.play(move)
    for row in (ann.page.locator("#progress .mine"), bob.page.locator("#progress li:not(.mine)")):
        expect(row.locator(".counts")).to_have_text("7 out reserve 9 pass 1")
        expect(row.locator(".ping")).to_have_text(re.compile(r"^\d+ ms$"))
        expect(row.locator(".out")).to_have_css("scale", re.compile(r"^0\.1346"))
        expect(row.locator(".up")).to_have_css("scale", re.compile(r"^0\.0192"))


def test_demons_passes_are_counted_through_undo_and_a_reload(window):
    window.solo(variant="demon")
    counts, draws = window.page.locator(".counts"), -(-len(deal(DEMON, SEED).stock) // 3)
    for move in [*["draw"] * draws, "redeal"] * 2:
        window.play(move)
    expect(counts).to_contain_text("pass 3")
    window.button("Undo").click()
    expect(counts).to_contain_text("pass 2")
    window.page.reload()
    expect(counts).to_contain_text("pass 2")


def test_whoever_stops_watches_the_other_and_both_can_go_again_once_it_is_settled(open_window):
    ann, bob, race_id = two_windows(open_window)
    ann.play("r1-f")
    ann.stop()
    expect(ann.page.locator("#prompt")).to_contain_text("This is your opponent’s board.")
    expect(ann.page.locator("#board")).to_be_hidden()
    ann.root = ann.page.locator("#rival-board")
    bob.play(WIN[0])
    ann.expect_top("f1", "JH")
    ann.page.reload()
    ann.expect_top("f1", "JH")
    expect(bob.page.locator("#rival-board [data-card]")).to_have_count(0)
    for window in (ann, bob):
        expect(window.button("Rematch")).to_be_disabled()

    for move in WIN[1:9]:
        bob.play(move)
    expect(bob.page.locator("#prompt")).to_contain_text("You have won the race.")
    ann.button("Rematch").click()
    expect(ann.page.locator("#lobby-title")).to_have_text("Rematch offered")
    expect(bob.page.locator("#prompt")).to_contain_text("A rematch is on offer.")
    bob.button("Rematch").click()
    bob.button("End it and rematch").click()
    for window in (ann, bob):
        expect(window.page.locator(".marked")).to_have_count(4)
    assert ann.page.url == bob.page.url
    assert sorted(bob.api(f"/races/{race_id}")["wins"].values()) == [0, 1]


@pytest.mark.parametrize(
    ("button", "pace", "terms"),
    [
        ("Race a friend", None, (900, 60, 120, "safe")),
        ("Race a friend", "Blitz", (300, 20, 45, "safe")),
        ("Play solo", "Relaxed", (3600, 300, 600, "full")),
    ],
)
def test_a_pace_sets_the_seconds_and_friends_get_safe_undo(window, button, pace, terms):
    page = window.page
    page.goto("/")
    if pace:
        page.get_by_text("Options", exact=True).click()
        expect(page.get_by_label("Time limit")).to_be_hidden()
        page.get_by_label(pace).check()
    window.button(button).click()
    page.wait_for_url(re.compile("/races/"))
    race = window.api(f"/races/{page.url.rsplit('/', 1)[1]}")
    assert tuple(race[name] for name in ("time_limit_s", "grace_s", "idle_s", "undo")) == terms


def test_seconds_of_ones_own_are_no_pace_and_a_bad_one_is_unfolded(window):
    page = window.page
    page.goto("/")
    folds = [page.get_by_text(name, exact=True) for name in ("Options", "More")]
    for fold in folds:
        fold.click()
    page.get_by_label("Time limit").fill("0")
    expect(page.locator("[name=pace]:checked")).to_have_count(0)
    for fold in folds[::-1]:
        fold.click()
    window.button("Play solo").click()
    page.get_by_label("Time limit").fill("900")
    expect(page.get_by_label("Standard")).to_be_checked()


def test_the_screen_is_kept_awake_for_the_race_alone(window, ann):
    window.context.add_init_script(NOTE_WAKE_LOCKS)
    race_id = window.open_race("Race a friend", countdown_s=0)
    window.button("Ready").click()
    assert window.page.evaluate("locks") == 0
    for action in ("join", "ready"):
        ann.post(f"/races/{race_id}/{action}")
    eventually(lambda: window.page.evaluate("locks") == 1)
    ann.play(race_id, ["stop"])
    window.stop()
    eventually(lambda: window.page.evaluate("locks") == 0)


def test_the_site_has_a_manifest_and_icons_of_the_sizes_that_it_says(window):
    window.page.goto("/")
    found = window.context.new_cdp_session(window.page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["display"], manifest["startUrl"]) == ("kStandalone", window.page.url)
    measure = """async url => {
        const image = Object.assign(new Image(), {src: url});
        await image.decode();
        return `${image.width}x${image.height}`;
    }"""
    sizes = [window.page.evaluate(measure, icon["url"]) for icon in manifest["icons"]]
    assert sizes == [icon["sizes"] for icon in manifest["icons"]]
    assert {"192x192", "512x512"} <= set(sizes)


def test_the_lessons_name_the_groups(window):
    window.page.goto("/learn/first-deal")
    names = ["Fans", "Foundations", "Piles", "Waste", "Stock"]
    expect(window.page.locator(".tray span")).to_have_text(names)


def test_a_phone_says_where_you_stand_among_more_players_than_it_can_show(open_window, server):
    window, rivals = open_window(**PHONE), [Client.guest(server.url) for _ in range(3)]
    race_id = window.race_against(*rivals)
    for rival in rivals[:2]:
        rival.play(race_id, WIN[:1])
    expect(window.page.locator("#progress .mine")).to_contain_text("3rd of 4")


def test_a_result_that_time_decided_says_so(window, ann):
    race_id = window.race_against(ann)
    ann.play(race_id, [WIN[0], "stop"])
    window.send_moves(race_id, [WIN[0], "stop"])
    expect(window.page.locator("#result-line")).to_contain_text("so the earlier time wins")
