"""Finding and challenging a player, and news that reaches every page."""

import secrets

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Client, running_race


def unique(name):
    return f"{name} {secrets.token_hex(3)}"


def test_across_two_servers_one_finds_and_challenges_the_other_and_they_race(
    open_window, own_server, cluster
):
    env = cluster | {"DUCHESS_SECRET_KEY": "k" * 50, "DUCHESS_POOL_SIZE": "1"}
    one, other = (own_server(env).start() for _ in range(2))
    ann, bob = open_window(one.url), open_window(other.url, **PHONE)
    ann.register("Ann")
    bob.register("<b>Bob")
    bob.page.goto("/leaderboard")
    ann.page.get_by_role("link", name="Find a player or a bot").click()
    ann.page.get_by_label("The start of their name").fill("<B>b")
    expect(ann.page.locator("#found")).to_contain_text("Online")
    ann.link("Challenge <b>Bob").click()
    ann.page.get_by_label("Rated").check()
    ann.button("Send the challenge").click()
    expect(ann.page.locator("#news")).to_contain_text("<b>Bob")

    expect(bob.page.locator("#inbox")).to_contain_text("Rated · Duchess")
    bob.button("Accept").click()
    for window in (ann, bob):
        expect(window.page.locator("#lobby-title")).to_have_text("Challenge accepted")
        expect(window.page.locator("#inbox")).to_be_hidden()
        window.button("Ready").click()
    assert ann.at_the_board() == bob.at_the_board()
    bob.play("r1-f")
    for window in (ann, bob):
        window.stop()
    expect(bob.page.locator("#rating-line")).to_contain_text("Your rating is now")
    expect(bob.link("Challenge Ann")).to_be_visible()


def test_a_challenge_covers_no_game_and_can_still_be_answered(open_window, ann):
    window = open_window(**PHONE)
    window.solo()
    made = ann.post("/challenges", {"to": window.api("/me")["id"]})
    board = window.page.locator("#board").bounding_box()
    badge = window.button("1 message for you")
    expect(badge).to_be_visible()
    expect(window.page.locator("#inbox")).to_be_hidden()
    assert window.page.locator("#board").bounding_box() == board
    assert badge.bounding_box()["y"] + badge.bounding_box()["height"] <= board["y"]
    badge.click()
    window.button("Accept").click()
    window.button("Keep playing").click()
    window.button("Decline").click()
    expect(window.page.locator("#inbox-badge")).to_be_hidden()
    assert ann.get(f"/challenges/{made['id']}")["status"] == "declined"


def test_a_sender_who_wandered_off_is_told_the_answer_once(window, ann):
    def send():
        window.page.goto(f"/players/{ann.id}")
        window.link("Challenge Ann").click()
        window.button("Send the challenge").click()
        expect(window.page.locator("#answers")).to_have_text("Withdraw")
        return f"/challenges/{ann.get('/challenges')['results'][0]['id']}"

    inbox, path = window.page.locator("#inbox"), send()
    window.page.goto("/learn")
    expect(inbox).to_contain_text("Waiting for")
    window.page.goto("about:blank")
    ann.post(f"{path}/decline")
    window.page.goto("/")
    expect(inbox).to_contain_text("declined")
    window.button("Dismiss").click()

    path = send()
    expect(inbox).to_be_hidden()
    window.page.goto("/daily")
    race_id = ann.post(f"{path}/accept")["race"]
    window.link("Go to the race").click()
    window.page.wait_for_url(f"**/races/{race_id}")


def test_a_challenge_leaves_every_tab_when_it_is_answered_in_one(window, ann):
    my_id, second = window.register(unique("Zoë")), window.context.new_page()
    second.goto("/settings")
    ann.post("/challenges", {"to": my_id})
    expect(second.locator("#inbox")).to_contain_text("challenges you")
    window.button("Block").click()
    expect(second.locator("#inbox")).to_be_hidden()
    assert ann.refusal("POST", "/challenges", {"to": my_id}) == (403, "forbidden")

    second.reload()
    second.get_by_role("button", name="Unblock Ann").click()
    second.get_by_label("Take challenges").uncheck()
    expect(second.locator("#toast")).to_have_text("Saved.")
    assert ann.refusal("POST", "/challenges", {"to": my_id}) == (403, "forbidden")
    assert window.api("/me/blocks")["results"] == []


def test_a_challenge_can_be_put_off_and_new_terms_replace_it(window, ann):
    my_id, inbox = window.register(unique("Zoë")), window.page.locator("#inbox-items")
    ann.post("/challenges", {"to": my_id})
    window.button("Answer later").click()
    window.page.goto("/daily")
    window.button("1 to answer").click()
    made = ann.post("/challenges", {"to": my_id, "idle_s": 10})
    expect(inbox).to_contain_text("ends if idle for 10 s")
    expect(inbox.locator("li")).to_have_count(1)
    window.button("Accept").click()
    expect(window.button("Ready")).to_be_visible()
    race_id = ann.get(f"/challenges/{made['id']}")["race"]
    ann.post(f"/races/{race_id}/leave")
    expect(window.page.locator("#why-cancelled")).to_contain_text("left before the start")
    expect(window.link("Challenge again")).to_be_visible()


def test_home_hears_of_races_and_bots_and_asks_for_nothing(window, server, ann):
    page, asked = window.page, []
    page.goto("/", wait_until="networkidle")
    page.on("request", lambda request: asked.append(request.url))
    bot = Client.account(server.url, unique("Bot"), bot=True)
    race_id = running_race(ann, public=True)
    row = page.locator(f'#racing-now a[href="/races/{race_id}"]')
    expect(row).to_contain_text("under way")
    with bot.events(), ann.events():
        expect(window.link(bot.user["name"])).to_be_visible()
        expect(page.locator("#online")).to_contain_text("online")
    ann.play(race_id, ["stop"])
    expect(row).to_have_count(0)
    assert asked == []


def test_the_queue_and_a_series_wait_without_asking(window, ann):
    page, asked = window.page, []
    page.on("request", lambda request: asked.append(request.url))
    for path in ("/quick", ann.post("/series", {"rounds": 2})["url"]):
        page.goto(path, wait_until="networkidle")
        asked.clear()
        page.wait_for_timeout(4500)
        assert asked == []


def test_a_challenge_that_is_accepted_before_its_page_loads_leads_to_the_race(window, ann):
    def accept_first(route):
        ann.post(f"/challenges/{route.request.url.rsplit('/', 1)[1]}/accept")
        route.continue_()

    window.page.route(f"{ann.url}/challenges/*", accept_first)
    window.page.goto(f"/players/{ann.id}/challenge")
    window.button("Send the challenge").click()
    expect(window.button("Ready")).to_be_visible()
