"""How smoothly a card is dragged on a slow device."""

import asyncio
import sys

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, QUIET, WITH_MOTION, Window, find_chromium
from tests.support.lines import WIN

from .table import Row
from .targets import product

_RECORD_FRAMES = """() => {
    window.frames_at = [];
    const note = (at) => { frames_at.push(at); requestAnimationFrame(note); };
    requestAnimationFrame(note);
}"""


async def dragging() -> list[Row]:
    if not (chromium := find_chromium(light=False)):
        sys.exit("The dragging benchmark needs the whole of Chromium: apt-get install chromium.")
    times = await asyncio.to_thread(_drag_a_long_pile, chromium)
    rate = (len(times) - 1) / (times[-1] - times[0]) * 1000
    return [Row("Dragging 11 cards at 4× CPU throttle: frames a second", round(rate), at_least=60)]


def _drag_a_long_pile(chromium: str) -> list[float]:
    with product() as target, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        window = Window(browser, target.server.url, **PHONE, **WITH_MOTION)
        window.solo_from(WIN[:48])
        x, y = window.point_on("t4", bottom_card=True)
        window.context.new_cdp_session(window.page).send(
            "Emulation.setCPUThrottlingRate", {"rate": 4}
        )
        window.page.mouse.move(x, y)
        window.page.mouse.down()
        window.page.mouse.move(x - 20, y + 20, steps=10)
        window.page.evaluate(_RECORD_FRAMES)
        for corner in range(8):
            window.page.mouse.move(40 + 200 * (corner % 2), 120 + 20 * corner, steps=40)
        times: list[float] = window.page.evaluate("frames_at")
        return times
