"""The site in other languages, in a browser."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import catalogs, pseudo
from tests.support.browser import PHONE
from tests.support.clients import Client, in_a_while
from tests.support.lines import WIN
from tests.support.tour import race_with_a_story, tour

PAGE_FAULTS = Path("tests/support/page-faults.js").read_text()
# The site's name, a few abbreviations, and the names that the tour's players and things have.
NOT_ENGLISH = re.compile(
    r"Duchess Race|UTC|API|club\.example|https?://\S+|\b(Ann|Bob|Cat|Dan|Cup|My bot|Club table)\b"
    r"|(Zoë|Rosalind|Marguerite) \w+|#\w+"
)


def ask(window, question):
    window.page.evaluate(f"() => {{ {PAGE_FAULTS} }}")
    return window.page.evaluate(f"pageFaults.{question}()")


def layout_faults(window):
    questions = ("clipped", "mirrored", "tooWide")
    return [f"{question} {each}" for question in questions for each in ask(window, question)]


def photograph(window, name):
    """Save a screenshot if SCREENSHOTS names a folder, so that a translator can see each page."""
    if folder := os.environ.get("SCREENSHOTS"):
        window.page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def speaking(open_window, language, **options):
    return open_window(locale=language, translate=catalogs.translator(language[:2]), **options)


def test_a_longer_right_to_left_language_finds_no_english_and_nothing_clipped(
    open_window, own_server, tmp_path
):
    pseudo.compile_into(tmp_path / "locale")
    env = {"TEST_PSEUDO_LOCALE": str(tmp_path / "locale"), "DUCHESS_POOL_SIZE": "6"}
    url = own_server(env).start().url
    window = open_window(
        url, locale=pseudo.CODE, translate=lambda text, context=None: pseudo.pseudo(text), **PHONE
    )
    faults = {}
    for state in tour(window, url, race_with_a_story(url)):
        photograph(window, f"pseudo-{state}")
        expect(window.page.locator("html")).to_have_attribute("dir", "rtl")
        texts = ask(window, "texts")
        english = [text for text in texts if re.search("[A-Za-z]{2}", NOT_ENGLISH.sub("", text))]
        faults |= {fault: state for fault in english + layout_faults(window) if fault not in faults}
    assert not faults, "\n".join(f"{state}: {fault}" for fault, state in faults.items())


@pytest.mark.parametrize("language", catalogs.LANGUAGES)
def test_each_language_fits_a_phone(open_window, server, finished_race, language):
    window, faults = speaking(open_window, language, **PHONE), {}
    for state in tour(window, server.url, finished_race):
        photograph(window, f"{language}-{state}")
        expect(window.page.locator("html")).to_have_attribute("lang", language)
        faults |= {fault: state for fault in layout_faults(window) if fault not in faults}
    assert not faults, "\n".join(f"{state}: {fault}" for fault, state in faults.items())


def english_words_in(window, language):
    """List the page's words that the site's English has and this language's translation lacks."""
    entries = [each for domain in catalogs.DOMAINS for each in catalogs.read(language, domain)]

    def words(texts):
        plain = re.sub(r"%\(\w+\)s|<[^>]*>", " ", " ".join(texts))
        return set(re.findall(r"[^\W\d]{2,}", plain.lower()))

    own = words(text for each in entries for text in [each.msgstr, *each.msgstr_plural.values()])
    return (words(ask(window, "texts")) & words(each.msgid for each in entries)) - own


def test_three_languages_play_one_club_night(open_window, server):
    languages = ["es-ES", "de-DE", "fr-FR"]
    host, *guests = windows = [speaking(open_window, each) for each in languages]

    def look(stage):
        for window, language in zip(windows, languages, strict=True):
            photograph(window, f"{language[:2]}-night-{stage}")
            assert english_words_in(window, language[:2]) == set(), (stage, language)

    host.page.goto("/series")
    host.page.locator('[name="rounds"]').fill("1")
    host.page.locator('[name="seats"]').fill("3")
    host.button("Open a club night").click()
    host.page.wait_for_url(re.compile(r"/series/\w+"))
    for window, title in zip(guests, ["Klubabend", "Soirée de club"], strict=True):
        window.page.goto(host.page.url)
        expect(window.page.locator("#title")).to_have_text(title)
        expect(window.button("Join the series")).to_be_visible()
    look("invitation")

    for window in guests:
        window.button("Join the series").click()
    expect(host.page.locator("#standings tr")).to_have_count(3)
    look("lobby")
    for window in windows:
        window.button("Ready").click()
    for window in windows:
        window.at_the_board()
        window.page.keyboard.press("q")
        expect(window.page.locator(".marked")).to_have_count(0)
    guests[0].drag("t1", "stock")
    guests[0].page.keyboard.press("b")
    expect(guests[0].page.locator("#announcements")).to_contain_text("Talon: 36")
    look("board")

    for window in windows:
        window.stop()
    for window in windows:
        expect(window.page.locator("#bases li")).to_have_count(4, timeout=90_000)
        expect(window.page.locator("#hindsight")).not_to_have_text(window.words("Working it out…"))
    look("review")
    for window in windows:
        window.link("Final standings").click()
        expect(window.page.locator("#another")).to_be_visible()
    look("standings")
    with guests[1].page.expect_download() as download:
        guests[1].link("Download CSV").click()
    assert '"Nom","Rang","Points","Cartes","Manche 1"' in download.value.path().read_text()


def test_a_visitor_changes_language_on_any_page_and_keeps_it_as_a_guest(window):
    page = window.page
    page.goto("/races/none")
    window.button("Deutsch").click()
    expect(page.locator("h1")).to_have_text("Diese Seite gibt es nicht")
    assert page.url.endswith("/races/none")

    window.translate = catalogs.translator("de")
    race_id = window.solo_from(WIN[:3])
    assert window.api("/me/preferences")["language"] == "de"
    window.button("Help and preferences").click()
    page.locator("#help").get_by_role("button", name="Français").click()
    expect(page.locator("#undo")).to_have_text("Annuler")
    assert page.url.endswith(race_id)

    page.goto("/settings")
    page.get_by_role("button", name="Selon mon navigateur").click()
    expect(page.locator("h1")).to_have_text("Settings")
    assert window.api("/me/preferences")["language"] is None


def test_the_next_race_keeps_the_chosen_language_with_no_page_load(window, server):
    window.page.goto("/")
    window.button("Español").click()
    window.translate = catalogs.translator("es")
    window.solo()
    window.stop()
    window.page.evaluate("window.isSameDocument = true")
    window.button("Play again").click()
    window.at_the_board()
    expect(window.page.locator("#prompt")).to_have_text("Elige la base: toca una carta marcada.")
    expect(window.page.locator("#stop")).to_have_text("Parar")
    assert window.page.evaluate("window.isSameDocument")


def test_a_preference_puts_the_languages_letters_on_the_court_cards(open_window, window):
    window.page.goto("/settings")
    expect(window.page.locator('[data-preference="local-letters"]')).to_have_count(0)

    french = speaking(open_window, "fr")
    french.solo()
    expect(french.pile("r3")).to_have_attribute("aria-label", re.compile("Valet de cœur"))
    french.pile("r3").click()
    expect(french.pile("f2").locator(".base")).to_have_text("V")
    expect(french.page.locator("#rank-J")).to_have_attribute("href", "#letter-V")
    photograph(french, "fr-letters")
    french.button("Help and preferences").click()
    french.page.get_by_label("Afficher V, D et R sur les figures").uncheck()
    french.page.reload()
    expect(french.page.locator("#rank-J")).to_have_attribute("href", "#letter-J")


def test_dates_and_numbers_follow_the_page_and_not_the_browser(open_window, server):
    race = Client.guest(server.url).post("/races", {"scheduled_at": in_a_while(86400)})
    window = open_window(locale="es-ES", timezone_id="Europe/Madrid")
    for name, weekday in [("English", "Mon|Tue|Wed|Thu|Fri|Sat|Sun"), ("Deutsch", "[MDFS].\\.")]:
        window.page.goto(race["url"])
        window.button(name).click()
        expect(window.page.locator("#schedule time")).to_have_text(re.compile(f"^({weekday}),"))


@pytest.mark.parametrize("language", catalogs.LANGUAGES)
def test_the_race_page_loads_one_catalog_and_is_under_120_kib(open_window, ann, language):
    window, catalog_responses = speaking(open_window, language), []
    window.page.on(
        "response", lambda each: "/catalogs/" in each.url and catalog_responses.append(each)
    )
    window.page.goto(f"/races/{ann.post('/races')['id']}", wait_until="networkidle")
    [response] = catalog_responses
    assert response.url.endswith(f"/{language}.js")
    assert "immutable" in response.headers["cache-control"]
    size = sum(
        window.page.evaluate("performance.getEntries().map(each => each.encodedBodySize ?? 0)")
    )
    print(f"The race page in {language} is {size / 1024:.1f} KiB.")
    assert size < 120 * 1024
