"""Behind a real TLS proxy, set up as docs/deploying.md says."""

import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.support.clients import Socket, cookie_header
from tests.support.needs import eventually, lacking
from tests.support.server import free_port

DOCS = (Path(__file__).parents[2] / "docs" / "deploying.md").read_text()


@pytest.fixture
def proxied(own_server, tmp_path):
    nginx = shutil.which("nginx") or lacking("nginx", "apt-get install nginx-light")
    port = free_port()
    url = f"https://localhost:{port}"
    server = own_server(env={"DUCHESS_PUBLIC_URL": f"{url}/", "DUCHESS_LIMITS": "on"}).start()

    make_certificate = (
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key -out crt"
    )
    subprocess.run(make_certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    location = re.search(r"```nginx\n(.*?)```", DOCS, re.S)[1].replace("8000", str(server.port))
    folders = "".join(
        f"{kind}_temp_path .;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid pid; events {{}}
        http {{ access_log off; {folders} server {{
            listen 127.0.0.1:{port} ssl; ssl_certificate crt; ssl_certificate_key key; {location}
        }} }}
    """)
    proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "log"])
    trust = ssl.create_default_context(cafile=tmp_path / "crt")

    def is_up():
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/healthz", verify=trust).is_success

    try:
        eventually(is_up)
        yield server, url, trust
    finally:
        proxy.kill()
        proxy.wait()


def test_links_cookies_and_origins(proxied):
    server, url, trust = proxied
    with httpx.Client(base_url=url, verify=trust, headers={"Origin": url}) as browser:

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
    assert httpx.get(f"{server.url}/learn").headers["Location"] == f"{url}/learn"
    check = server.manage("check", "--deploy", "--fail-level", "WARNING")
    # The two would have HSTS bind the owner's other sites.
    assert (check.returncode, "2 silenced" in check.stdout) == (0, True), check.stderr
