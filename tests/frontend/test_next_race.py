"""From a result to the next match or a rematch, in one document and on one event socket."""

import re
import secrets
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.needs import eventually

COUNT_INTERVALS = """
    const [start, stop] = [setInterval, clearInterval];
    window.intervals = new Set();
    window.setInterval = (...args) => { const id = start(...args); intervals.add(id); return id; };
    window.clearInterval = (id) => { intervals.delete(id); stop(id); };
"""
LISTENERS_AND_INTERVALS = """[window, document]
    .map(target => Object.values(getEventListeners(target)).flat().length).concat(intervals.size)"""


class Traffic:
    """The paths of the documents, fetches and sockets that a page has asked for."""

    def __init__(self, page):
        self.documents, self.fetches, self.sockets, self.console = [], [], [], []
        page.on("request", self._note)
        page.on("websocket", lambda socket: self.sockets.append(socket))
        page.on("console", lambda line: self.console.append(line.text))

    def _note(self, request):
        path = urlsplit(request.url).path
        if request.is_navigation_request():
            self.documents.append(path)
        elif not path.startswith("/static/"):
            self.fetches.append(path)

    def socket_names(self, *, still_open=False):
        sockets = [each for each in self.sockets if not (still_open and each.is_closed())]
        return [each.url.rsplit("/", 1)[1] for each in sockets]


def pair(window, rival):
    """Meet a window that is searching. Returns the race's id."""
    expect(window.page.get_by_role("heading", name="Finding you an opponent")).to_be_visible()
    race_id = eventually(lambda: rival.post("/queue")["race"])
    expect(window.page.locator("#lobby-title")).to_have_text("Opponent found")
    expect(window.page).to_have_url(f"/races/{race_id}")
    return race_id


def start(window, rival, race_id):
    rival.post(f"/races/{race_id}/ready")
    window.button("Ready").click()
    assert window.at_the_board() == race_id


def win(window, rival, race_id):
    window.page.keyboard.press("q")
    window.stored_game(race_id, 1)
    rival.play(race_id, ["stop"])
    window.stop()
    expect(window.page.locator("#result-title")).to_have_text("You won!")


def win_a_quick_match(window, rival):
    race_id = pair(window, rival)
    start(window, rival, race_id)
    win(window, rival, race_id)
    return race_id


def finish_a_friendly(window, rival):
    race_id = window.race_against(rival)
    win(window, rival, race_id)
    return race_id


def test_two_quick_matches_and_a_rematch_take_one_document_and_one_event_socket(window, ann, bob):
    page, traffic = window.page, Traffic(window.page)
    page.goto("/quick")
    first = win_a_quick_match(window, ann)
    expect(page.locator("#to-replay")).to_have_attribute("href", f"/races/{first}/replay")
    expect(page.locator("#legend")).to_contain_text("You")

    window.link("New opponent").dblclick()
    expect(page).to_have_url("/quick")
    expect(page).to_have_title("Quick match · Duchess Race")
    expect(page.locator("#waited")).to_have_text(re.compile("0:0[0-2]"))
    second = pair(window, bob)
    expect(window.button("Ready")).to_be_focused()
    expect(page.locator("#inbox")).to_be_hidden()
    expect(page.locator("#sign-in")).to_have_attribute("href", re.compile(f"next=/races/{second}$"))
    name = f"Cy {secrets.token_hex(2)}"
    page.get_by_label("Your name").fill(name)
    start(window, bob, second)
    win(window, bob, second)

    third = bob.post(f"/races/{second}/rematch")["id"]
    window.button("Accept the rematch").dblclick()
    expect(window.button("Not ready after all")).to_be_visible()
    expect(page).to_have_url(f"/races/{third}")
    expect(page).to_have_title("Rematch · Duchess Race")
    expect(page.get_by_label("Your name")).to_have_value(name)
    expect(page.locator("#toast")).to_be_empty()
    bob.post(f"/races/{third}/ready")
    window.at_the_board()
    win(window, bob, third)
    expect(window.link("New opponent")).to_be_visible()

    assert traffic.documents == ["/quick"]
    assert traffic.socket_names() == ["events", first, second, third]
    assert traffic.socket_names(still_open=True) == ["events", third]
    pages = sorted(path for path in traffic.fetches if not path.startswith("/api/"))
    assert pages == ["/guest", "/shells/quick", "/shells/rematch", "/shells/search"]
    assert not [line for line in traffic.console if "Content Security Policy" in line]


def test_back_forward_and_reload_show_the_page_of_the_address(window, ann, bob):
    page = window.page
    page.goto("/quick")
    first = win_a_quick_match(window, ann)
    window.link("New opponent").click()
    expect(page.get_by_role("heading", name="Finding you an opponent")).to_be_focused()
    page.go_back()
    expect(page.locator("#result-title")).to_have_text("You won!")
    expect(page).to_have_url(f"/races/{first}")
    page.go_forward()
    second = pair(window, bob)
    page.reload()
    start(window, bob, second)

    # The old result, in a second tab, leads to the game that is under way and not to the queue.
    other = window.context.new_page()
    other.goto(f"/races/{first}")
    expect(other.locator("#inbox")).to_contain_text("under way")
    other.get_by_role("link", name="New opponent").click()
    expect(other).to_have_url(f"/races/{second}")


def test_a_player_who_is_stood_up_searches_again_in_the_same_document(window, ann, bob):
    page, traffic = window.page, Traffic(window.page)
    page.goto("/quick")
    first = pair(window, ann)
    window.button("Ready").click()
    expect(window.button("Not ready after all")).to_be_visible()
    ann.post(f"/races/{first}/leave")
    expect(page.locator("#news")).to_contain_text("keep your place")
    second = pair(window, bob)
    expect(page.locator("#toast")).to_be_empty()
    assert "Ann" not in page.locator("#inbox").text_content()
    assert (traffic.documents, traffic.socket_names()) == (["/quick"], ["events", first, second])


def test_a_search_outlasts_a_lost_connection_and_a_sign_out_in_another_tab(window, ann, bob):
    page = window.page
    page.goto("/quick")
    win_a_quick_match(window, ann)
    page.wait_for_function("performance.getEntriesByName(`${origin}/shells/search`).length")
    window.context.set_offline(True)
    window.link("New opponent").click()
    expect(page.locator("#news")).to_contain_text("Offline")
    window.context.clear_cookies()
    window.context.set_offline(False)
    pair(window, bob)


def test_ten_games_in_a_row_leave_nothing_behind(window):
    page, footprints = window.page, []
    page.add_init_script(COUNT_INTERVALS)
    devtools = window.context.new_cdp_session(page)
    race_id = window.solo()
    traffic = Traffic(page)
    for _ in range(10):
        window.stop()
        expect(page.locator("#legend")).to_contain_text("You")
        window.button("Play again").click()
        expect(page).not_to_have_url(re.compile(race_id))
        race_id = window.at_the_board()
        page.keyboard.press("q")
        window.stored_game(race_id, 1)
        asked = {"expression": LISTENERS_AND_INTERVALS, "includeCommandLineAPI": True}
        footprints.append(devtools.send("Runtime.evaluate", asked | {"returnByValue": True}))
    assert footprints[-1]["result"]["value"] == footprints[0]["result"]["value"]
    assert traffic.documents == []
    assert len(traffic.sockets) == 10
    assert traffic.socket_names(still_open=True) == [race_id]
    devtools.send("HeapProfiler.collectGarbage")
    prototype = devtools.send("Runtime.evaluate", {"expression": "HTMLDialogElement.prototype"})
    found = devtools.send(
        "Runtime.queryObjects", {"prototypeObjectId": prototype["result"]["objectId"]}
    )
    dialogs_in_memory = int(re.sub(r"\D", "", found["objects"]["description"]))
    assert dialogs_in_memory <= 2  # a race page has two


def test_the_review_of_the_last_race_stops_asking_and_writes_nothing(window, ann):
    page, held = window.page, []
    page.route("**/analysis", lambda route: held.append(route))
    with page.expect_request("**/analysis"):
        finish_a_friendly(window, ann)
    window.button("Rematch").click()
    expect(page.locator("#lobby-title")).to_have_text("Rematch offered")
    before = page.locator("#findings").inner_html()
    held[0].fulfill(status=202, json={"status": "pending", "reviews": []})
    page.wait_for_timeout(6500)
    assert len(held) == 1
    assert page.locator("#findings").inner_html() == before


def test_a_rematch_entered_in_place_is_a_whole_race_page(open_window, ann, bob):
    window = open_window(**PHONE)
    page = window.page
    first = finish_a_friendly(window, ann)
    second = ann.post(f"/races/{first}/rematch")["id"]
    window.button("Accept the rematch").scroll_into_view_if_needed()
    page.evaluate("scrollBy(0, 200)")
    window.button("Accept the rematch").click()
    expect(page.locator("#lobby-title")).to_be_focused()
    assert page.evaluate("scrollY") == 0

    ann.post(f"/races/{second}/leave")
    expect(page.locator("#link")).to_have_value(f"{ann.url}/races/{second}")
    expect(page.locator(".qr")).to_have_attribute("src", f"/races/{second}/qr.svg")
    for action in ("join", "ready"):
        bob.post(f"/races/{second}/{action}")
    window.at_the_board()
    ann.post("/challenges", {"to": window.api("/me")["id"]})
    page.locator("#inbox-badge").click()
    expect(window.button("Decline")).to_be_visible()
    page.locator("#inbox-badge").click()
    page.keyboard.press("?")
    expect(page.get_by_label("Sound")).to_be_checked()
    page.get_by_label("Four-colour deck").check()
    expect(page.locator("html")).to_have_class(re.compile("four-colours"))


def from_another_release(route):
    html = route.fetch().text()
    route.fulfill(body=re.sub(r"/static/\w+/", "/static/0123456789ab/", html))


@pytest.mark.parametrize("answer", [lambda route: route.abort(), from_another_release])
def test_without_a_usable_shell_the_rematch_is_an_ordinary_page_load(window, ann, answer):
    window.page.route("**/shells/*", answer)
    finish_a_friendly(window, ann)
    traffic = Traffic(window.page)
    window.button("Rematch").click()
    expect(window.button("Not ready after all")).to_be_visible()
    assert traffic.documents == [urlsplit(window.page.url).path]


def test_a_slow_second_tap_presses_nothing_in_the_new_view(window, ann):
    page = window.page
    finish_a_friendly(window, ann)
    # It stands in for whichever of the lobby's buttons comes under the finger.
    page.evaluate("""addEventListener("view-changed", () => {
        const leave = document.getElementById("leave");
        const tap = { ...window.firstTap, detail: 1, bubbles: true, cancelable: true };
        const second = new MouseEvent("click", tap);
        Object.defineProperty(second, "timeStamp", { value: window.firstTap.at + 500 });
        window.wasIgnored = !leave.dispatchEvent(second);
    })""")
    page.evaluate("""addEventListener("click", ({ clientX, clientY, timeStamp }) => {
        window.firstTap ??= { clientX, clientY, at: timeStamp };
    })""")
    page.locator("#rematch").click()
    expect(window.button("Not ready after all")).to_be_visible()
    assert page.evaluate("wasIgnored")
    expect(page.locator("#announcements")).to_be_empty()


def test_choosing_a_new_opponent_declines_a_rematch(window, ann):
    window.page.goto("/quick")
    offer = ann.post(f"/races/{win_a_quick_match(window, ann)}/rematch")["id"]
    expect(window.page).to_have_title("● Rematch offered · Duchess Race")
    window.link("New opponent").click()
    eventually(lambda: ann.get(f"/races/{offer}")["held_for"] == [])
    expect(window.page.locator("#inbox")).to_be_hidden()


def test_choosing_a_new_opponent_withdraws_an_offer(window, ann):
    page = window.page
    page.goto("/quick")
    first = win_a_quick_match(window, ann)
    page.locator("#rematch").click()
    expect(window.button("Not ready after all")).to_be_visible()
    page.go_back()
    expect(window.button("Go to the rematch")).to_be_visible()
    offer = ann.get(f"/races/{first}")["rematch"]
    window.link("New opponent").click()
    eventually(lambda: ann.get(f"/races/{offer}")["status"] == "cancelled")


def test_a_player_whose_rematch_is_declined_is_told_and_can_find_another(window, ann):
    page = window.page
    page.goto("/quick")
    first = win_a_quick_match(window, ann)
    page.locator("#rematch").click()
    expect(window.button("Not ready after all")).to_be_visible()
    offer = ann.get(f"/races/{first}")["rematch"]
    ann.post(f"/races/{offer}/leave")
    for _ in range(2):
        expect(page.locator("#moved-on")).to_contain_text("has moved on.")
        page.reload()
    window.link("New opponent").click()
    expect(page.get_by_role("heading", name="Finding you an opponent")).to_be_visible()
    eventually(lambda: ann.get(f"/races/{offer}")["status"] == "cancelled")
    expect(page.locator("#inbox")).to_be_hidden()
