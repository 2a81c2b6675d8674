"""Behind a real TLS proxy: Caddy with the recipes' file, and nginx as the manual has it."""

import httpx
import pytest

from tests.support import web
from tests.support.clients import Socket, cookie_header
from tests.support.proxies import caddy, documented_location, https_url, nginx


@pytest.fixture(params=["caddy", "nginx"])
def proxied(request, own_server, tmp_path):
    url, folder = https_url(), tmp_path / "proxy"
    server = own_server(env={"DUCHESS_PUBLIC_URL": f"{url}/", "DUCHESS_LIMITS": "on"})
    server.env["DUCHESS_TRUSTED_PROXIES"] = "127.0.0.1"  # The players are on loopback too.
    server.start()
    is_caddy = request.param == "caddy"
    with (
        caddy(folder, url, server)
        if is_caddy
        else nginx(folder, url, documented_location(server)) as proxy
    ):
        yield server, url, proxy.trust


def test_links_cookies_and_origins(proxied):
    server, url, trust = proxied
    with web.Client(base_url=url, verify=trust, headers={"Origin": url}) as browser:

        def post(path, **options):
            return browser.post(
                path, headers={"X-CSRFToken": browser.cookies["csrftoken"]}, **options
            )

        assert "max-age" in browser.get("/").headers["Strict-Transport-Security"]
        post("/guest")
        assert [cookie.secure for cookie in browser.cookies.jar] == [True, True]
        race = post("/api/v1/races", json={"seats": 1, "countdown_s": 0}).json()
        assert race["url"] == f"{url}/races/{race['id']}"
        post(f"/api/v1/races/{race['id']}/ready")
        cookie = cookie_header(browser)

    address = f"{url.replace('http', 'ws')}/ws/v1/races/{race['id']}"
    with Socket(address, cookie, origin=url, ssl=trust) as socket:
        assert socket.until("race")["url"] == race["url"]
        assert socket.play(["r1-f"])["seq"] == 1
    assert web.get(f"{server.url}/learn").headers["Location"] == f"{url}/learn"
    check = server.manage("check", "--deploy", "--fail-level", "WARNING")
    # The two would have HSTS bind the owner's other sites.
    assert (check.returncode, "2 silenced" in check.stdout) == (0, True), check.stderr


def test_each_player_is_limited_by_their_own_address_whatever_they_claim(proxied):
    _, url, trust = proxied

    def first_refusal(address, tries):
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        with web.Client(base_url=url, transport=transport) as player:
            for number in range(tries):
                claim = {"X-Forwarded-For": f"203.0.113.{number}"}
                if player.post("/api/v1/guests", headers=claim).status_code == 429:
                    return number
        return None

    assert first_refusal("127.0.0.2", 201) == 200
    assert first_refusal("127.0.0.3", 1) is None
