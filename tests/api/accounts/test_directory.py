import secrets
from urllib.parse import quote

from tests.support.clients import Client
from tests.support.needs import eventually


def found(client, name):
    return client.get(f"/users?name={quote(name)}")["results"]


def test_accounts_are_found_by_the_start_of_their_name_however_it_is_typed(server, anyone):
    start = f"Zoë {secrets.token_hex(3)}"
    longer, exact = (Client.account(server.url, name) for name in (f"{start}son", start))
    Client.guest(server.url, f"{start}ina")
    for typed in (start, f"  {start.upper()} ", start.replace("ë", "e\u0308").replace(" ", "\xa0")):
        assert [user["id"] for user in found(anyone, typed)] == [exact.id, longer.id]
    assert found(anyone, "%") == found(anyone, "_") == found(anyone, "house ") == []
    for bad in ("", "%00", "x" * 500):
        assert anyone.refusal("GET", f"/users?name={bad}") == (400, "invalid")


def test_a_bot_is_listed_while_it_has_an_event_socket_and_lets_it_show(server, anyone):
    bot = Client.account(server.url, f"Bot {secrets.token_hex(3)}", bot=True)

    def is_shown():
        [listed] = found(anyone, bot.user["name"])
        return [listed["online"], listed in anyone.get("/bots")["results"]]

    assert is_shown() == [False, False]
    with anyone.events("public") as home, bot.events():
        assert is_shown() == [True, True]
        eventually(lambda: bot.user in home.until("online")["bots"])
        bot.call("PATCH", "/me/preferences", {"appears_offline": True})
        assert is_shown() == [False, False]
        assert bot.call("PATCH", "/me/preferences", {"appears_offline": False})["takes_challenges"]
    assert is_shown() == [True, True]  # as between two pages
    eventually(lambda: is_shown() == [False, False])


def test_blocks_are_listed_and_exported(ann, bob):
    assert ann.send("PUT", f"/me/blocks/{bob.id}").status_code == 204
    assert ann.get("/me/blocks")["results"] == ann.get("/me/export")["blocks"] == [bob.user]
    assert ann.refusal("PUT", f"/me/blocks/{ann.id}") == (403, "forbidden")
    assert [ann.send("DELETE", f"/me/blocks/{bob.id}").status_code for _ in range(2)] == [204] * 2
    assert ann.get("/me/blocks")["results"] == []
