"""Playwright helpers for driving the site in a browser window."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from .lines import SEED
from .needs import eventually, lacking

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WITH_MOTION = {"reduced_motion": "no-preference"}
PILE_KEYS = dict(
    zip(["t1", "t2", "t3", "t4", "r1", "r2", "r3", "r4", "w", "f"], "1234qwersf", strict=True)
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

_AXE = Path("node_modules/axe-core/axe.min.js")
_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(
    ({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`))"""
# An answer from the server may replace a glide with another.
_CARDS_LAND = """async () => {
    const isGlide = each => each.effect.target.matches(".card");
    const glides = () => document.getAnimations().filter(isGlide);
    while (glides().length) await Promise.allSettled(glides().map(each => each.finished));
}"""
_POINT_ON = """(pile, bottomCard) => {
    const card = [...pile.querySelectorAll(".card")].at(bottomCard ? 0 : -1) ?? pile;
    const { x, y, width, height } = card.getBoundingClientRect();
    return [x + width / 2, y + (bottomCard ? 6 : height / 2)];
}"""


def find_chromium(light=True):
    """Return Chromium's path. If `light`, prefer the headless shell, which costs half as much."""
    names = ["chromium-headless-shell"] * light + ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Window:
    def __init__(self, browser, url, *, translate=lambda text, context=None: text, **options):
        self.translate = translate  # from English, for a window whose `locale` is another
        # Gliding cards cost more than all else that a test does. `WITH_MOTION` brings them back.
        options = DESKTOP | {"reduced_motion": "reduce"} | options
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(20_000)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = self.root = self.context.new_page()

    def words(self, english, context=None, **values):
        text = self.translate(english, context)
        return text % values if values else text

    def button(self, text, /, **values):
        return self.page.get_by_role("button", name=self.words(text, **values), exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=self.words(name), exact=True)

    def field(self, label):
        return self.page.get_by_label(self.words(label))

    def axe_violations(self):
        if not _AXE.exists():
            lacking("axe-core", "install Node.js, then run `make test`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())
        return self.page.evaluate(_VIOLATIONS)

    def scrolls_sideways(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width > self.page.viewport_size["width"]

    def register(self, name):
        """Register an account through the form, and return its id."""
        self.page.goto("/register")
        self.field("Name").fill(name)
        self.field("Password").fill("a long enough phrase")
        self.button("Register").click()
        self.button("I have saved them").click()
        self.page.wait_for_url("/")
        return self.api("/me")["id"]

    def at_the_board(self):
        """Wait until the opening cards are shown, and return the race's id."""
        expect(self.page.locator(".marked")).to_have_count(4)
        return self.page.url.rsplit("/", 1)[1]

    def pile(self, name):
        return self.root.locator(f'[data-pile="{name}"]').first

    def cards(self, name):
        shown = self.pile(name).locator("[data-card]")
        return shown.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def expect_top(self, pile, card):
        expect(self.pile(pile).locator("[data-card]").last).to_have_attribute("data-card", card)

    def open_race(self, button, **options):
        """Create a race from the home page with this button, and return its id."""
        self.page.goto("/")
        self.page.get_by_text(self.words("Options"), exact=True).click()
        self.page.get_by_text(self.words("More"), exact=True).click()
        for name, value in ({"seed": SEED} | options).items():
            field = self.page.locator(f'[name="{name}"]')
            (field.select_option if name in ("variant", "undo") else field.fill)(str(value))
        self.button(button).click()
        self.page.wait_for_url(re.compile("/races/"))
        return self.page.url.rsplit("/", 1)[1].removesuffix("#ready")

    def race_against(self, *rivals, **options):
        """Start a race against these API clients, and return its id."""
        race_id = self.open_race("Race a friend", seats=1 + len(rivals), countdown_s=0, **options)
        for rival in rivals:
            for action in ("join", "ready"):
                rival.post(f"/races/{race_id}/{action}")
        self.button("Ready").click()
        expect(self.pile("t1")).to_be_visible()
        return race_id

    def solo(self, **options):
        race_id = self.open_race("Play solo", **options)
        expect(self.pile("t1")).to_be_visible()
        return race_id

    def solo_from(self, moves):
        """Start a solo game with these moves already made, and return its id."""
        race_id = self.solo()
        self.send_moves(race_id, moves)
        self.page.reload()
        expect(self.pile("t1")).to_be_visible()
        return race_id

    def send_moves(self, race_id, moves):
        for seq, move in enumerate(moves, 1):
            self.post(f"/races/{race_id}/moves", {"seq": seq, "move": move})

    def post(self, path, body=None):
        csrf = next(each["value"] for each in self.context.cookies() if each["name"] == "csrftoken")
        answer = self.page.request.post(f"/api/v1{path}", data=body, headers={"X-CSRFToken": csrf})
        assert answer.ok, answer.text()
        return answer.json()

    def api(self, path):
        return self.page.request.get(f"/api/v1{path}").json()

    def stored_game(self, race_id, seq):
        """Wait for the server to have exactly `seq` moves, and return the game."""
        eventually(lambda: self.api(f"/races/{race_id}/game")["seq"] >= seq)
        game = self.api(f"/races/{race_id}/game")
        assert game["seq"] == seq
        return game

    def settle(self):
        self.page.evaluate(_CARDS_LAND)

    def point_on(self, pile, *, bottom_card=False):
        self.settle()
        # In one step, since a card drawn face down is replaced when its answer comes.
        return self.pile(pile).evaluate(_POINT_ON, bottom_card)

    def drag(self, source, target):
        mouse = self.page.mouse
        mouse.move(*self.point_on(source, bottom_card=source[0] == target[0] == "t"))
        destination = self.point_on(target)
        mouse.down()
        mouse.move(*destination, steps=3)
        mouse.up()

    def play(self, move):
        """Play a move: click for the stock and the foundations, and drag for the rest."""
        source, _, target = move.partition("-")
        if move == "redeal":
            self.page.wait_for_timeout(800)
        if target in ("", "f"):
            self.page.mouse.click(*self.point_on(source if target else "stock"))
        else:
            self.drag(source, target)

    def play_in_turn(self, race_id, moves):
        """Play each move once the last is stored. Two quick taps on the waste may mean one card."""
        for seq, move in enumerate(moves, 1):
            self.play(move)
            eventually(lambda seq=seq: self.api(f"/races/{race_id}/game")["seq"] >= seq)

    def stop(self):
        self.button("Stop").click()
        self.button("Stop my game").click()
