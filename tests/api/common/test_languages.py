"""Whose language a page, a problem, a socket and a file are in."""

import pytest
from icalendar import Calendar

from api.schemas.openapi import openapi
from games.accounts import services as accounts
from games.moderation import bans
from tests.support import web
from tests.support.clients import Client, in_a_while, running_race
from tests.support.lines import WIN

NO_RACE = "/races/" + "a" * 24
NOT_FOUND = {
    "en": "There is no race with that id.",
    "es": "No hay ninguna carrera con ese identificador.",
    "de": "Es gibt kein Rennen mit dieser Kennung.",
    "fr": "Aucune course n’a cet identifiant.",
}


def accepting(languages):
    return {"Accept-Language": languages}


def choose(client, language):
    return client.call("PATCH", "/me/preferences", {"language": language})["language"]


@pytest.mark.parametrize(
    ("header", "language"),
    [("", "en"), ("ja", "en"), ("*", "en"), (";;q=x", "en"), ("es-MX", "es"), ("DE-ch", "de"),
     ("ja, en;q=0.5, fr;q=0.8", "fr")],
)  # fmt: skip
def test_the_browser_chooses_the_language(server, header, language):
    page = web.get(f"{server.url}/learn", headers=accepting(header))
    assert f'<html lang="{language}"' in page.text
    assert page.headers["content-language"] == language
    assert "Accept-Language" in page.headers["vary"]
    problem = Client(server.url).send("GET", NO_RACE, headers=accepting(header))
    assert (problem.json()["code"], problem.json()["detail"]) == ("not_found", NOT_FOUND[language])
    assert problem.headers["content-language"] == language


@pytest.mark.parametrize("path", [NO_RACE, f"{NO_RACE}/replay"], ids=["signed in", "open route"])
def test_a_users_choice_comes_before_the_browsers_until_it_is_cleared(ann, path):
    assert ann.get("/me/preferences")["language"] is None
    assert choose(ann, "de") == "de"
    problem = ann.send("GET", path, headers=accepting("fr"))
    assert (problem.json()["detail"], problem.headers["content-language"]) == (
        NOT_FOUND["de"],
        "de",
    )
    assert choose(ann, None) is None
    assert ann.send("GET", path, headers=accepting("fr")).json()["detail"] == NOT_FOUND["fr"]


def test_a_language_is_read_as_people_type_it(ann):
    assert [choose(ann, each) for each in ("es-MX", " DE ", "fr_CA", "")] == [
        "es",
        "de",
        "fr",
        None,
    ]
    for unknown in ("it", "Deutsch", "\0"):
        assert ann.refusal("PATCH", "/me/preferences", {"language": unknown}) == (400, "invalid")


def test_a_refusal_before_django_follows_the_browser(server):
    response = web.post(
        f"{server.url}/api/v1/guests", content=b" " * 70_000, headers=accepting("es")
    )
    assert response.json()["detail"] == "El contenido supera el límite de 64 KiB."
    assert response.headers["content-language"] == "es"


def test_a_refused_host_name_follows_the_browser(client, settings):
    settings.ALLOWED_HOSTS = ["cards.example"]
    assert "DUCHESS_ALLOWED_HOSTS" in (page := client.get("/", headers=accepting("de")).text)
    assert "does not answer" not in page


def test_a_pages_language_comes_first_if_the_site_has_it(ann):
    choose(ann, "de")
    for header, language in [("fr", "fr"), ("ja", "de")]:
        problem = ann.send("GET", NO_RACE, headers={"Page-Language": header})
        assert problem.json()["detail"] == NOT_FOUND[language]
        assert "Page-Language" in problem.headers["vary"]


def test_the_schemas_are_english_whoever_asks_first(client):
    documents = []
    for language in ("de", "en"):
        openapi.cache_clear()
        response = client.get("/api/v1/openapi.json", headers=accepting(language))
        assert response.headers["content-language"] == "en"
        documents.append(response.json())
    assert documents[0] == documents[1]


def test_one_users_language_is_not_given_to_the_next_at_a_browser(client, db):
    first, second = (accounts.register(name, "a long password") for name in ("Ann", "Bob"))
    client.force_login(first)
    client.post("/language", {"language": "de"})
    client.post("/sign-out")
    signed_in = client.post("/sign-in", {"name": "Bob", "password": "a long password"})
    second.refresh_from_db()
    assert (signed_in.status_code, second.language) == (302, "")


def test_a_banned_user_is_told_in_their_own_language(client, db):
    user = accounts.create_guest("Bob")
    accounts.set_preferences(user, language="fr")
    client.force_login(user)
    bans.ban(user)
    assert '<html lang="fr"' in client.get("/").text


def test_another_site_cannot_change_the_language(server):
    for origin, status in [("https://elsewhere.example", 403), (server.url, 302)]:
        headers = {"Origin": origin, "Referer": "https://elsewhere.example/"}
        response = web.post(f"{server.url}/language", data={"language": "de"}, headers=headers)
        assert (response.status_code, "django_language" in response.cookies) == (
            status,
            status == 302,
        )
    assert response.headers["location"] == "/"


def test_each_socket_hears_one_race_in_its_own_language(ann, bob):
    choose(ann, "de")
    race_id = running_race(ann, bob)
    sockets = [ann.socket(race_id), bob.socket(race_id, bob.headers | accepting("fr"))]
    heard = []
    for socket in sockets:
        [caveat] = socket.until("race")["caveats"]
        socket.send(type="move", seq=1, move="draw")
        error = socket.until("error")
        heard.append((caveat["code"], caveat["label"], error["code"], error["detail"][:10]))
    assert heard == [
        ("open_deal", "offene Verteilung", "illegal_move", "Wähle zuer"),
        ("open_deal", "donne connue", "illegal_move", "Choisissez"),
    ]


def test_an_illegal_move_names_its_cards(ann):
    race_id = running_race(ann)
    ann.play(race_id, WIN[:1])
    details = {
        language: ann.send(
            "POST",
            f"/races/{race_id}/moves",
            {"seq": 2, "move": "t1-t2"},
            headers=accepting(language),
        ).json()["detail"]
        for language in ("es", "de")
    }
    assert details["es"].startswith("El 9 de tréboles solo admite una carta roja de valor 8:")
    assert details["de"].startswith("Auf Kreuz-9 passt nur eine rote Karte mit dem Wert 8:")


def next_notices(socket):
    while (message := socket.next())["type"] != "notices":
        pass
    return message["notices"]


def test_one_notice_reaches_two_sockets_of_a_user_in_two_languages(ann, bob):
    sockets = [ann.events(headers=ann.headers | accepting(each)) for each in ("es", "de")]
    challenge = ann.post("/challenges", {"to": bob.id})
    bob.post(f"/challenges/{challenge['id']}/decline")
    notices = [next_notices(socket) for socket in sockets]
    assert [(each["label"], each["message"].partition("\u2069 ")[2]) for [each] in notices] == [
        ("Desafiar de nuevo", "ha rechazado tu desafío."),
        ("Erneut herausfordern", "hat deine Herausforderung abgelehnt."),
    ]
    choose(ann, "fr")
    export = ann.get("/me/export")
    assert export["notices"][0]["label"] == "Défier de nouveau"
    assert export["preferences"]["language"] == "fr"


def test_a_signed_replay_is_the_same_in_every_language(ann, server):
    race_id = running_race(ann)
    ann.play(race_id, [*WIN[:2], "stop"])
    files = {
        ann.send("GET", f"/races/{race_id}/replay", headers=accepting(each)).content
        for each in ("de", "en")
    }
    [file] = files
    damaged = file.replace(b'"best":', b'"best":1', 1)
    verdict = ann.send("POST", "/replays/verify", content=damaged, headers=accepting("de")).json()
    assert verdict["problems"][0]["code"] == "wrong_best"
    assert verdict["problems"][0]["detail"].startswith("Die Aufzeichnung nennt für best")


def test_a_calendar_entry_and_a_link_preview_are_translated(ann, server):
    race = ann.post("/races", {"scheduled_at": in_a_while(86400)})
    entry = web.get(f"{server.url}/api/v1/races/{race['id']}/event.ics", headers=accepting("es"))
    [event] = Calendar.from_ical(entry.content).walk("vevent")
    assert event["summary"] == "Carrera de Duquesa"
    assert "pulsa Listo" in event["description"]
    page = web.get(race["url"], headers=accepting("de")).text
    assert 'og:description" content="Mach mit bei einem Rennen in der Patience Herzogin.' in page


def test_an_embedded_replay_takes_its_language_from_its_address(server):
    page = web.get(f"{server.url}{NO_RACE}/replay/embed?language=fr", headers=accepting("de"))
    assert NOT_FOUND["fr"] in page.text
