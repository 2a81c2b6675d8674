"""Real proxies in front of a server, on loopback."""

import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx

from . import web
from .needs import eventually, lacking
from .ports import free_port

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"


class Proxy(NamedTuple):
    url: str
    authority: Path  # the certificate that a client must trust
    plain_url: str

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority)


@contextmanager
def caddy(folder, url, server):
    """Run Caddy with the recipes' own file. For `localhost` it signs the certificate itself."""
    program = shutil.which("caddy") or lacking("Caddy", "apt-get install caddy")
    folder.mkdir()
    plain_port, options = free_port(), folder / "Caddyfile"
    # These options only keep it off the machine's own ports and out of its trust store.
    lines = ["admin off", "skip_install_trust", "default_bind 127.0.0.1", f"http_port {plain_port}"]
    options.write_text("\n".join(["{", *lines, "}", f'import "{CADDYFILE}"']))
    env = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    env |= {"DUCHESS_PUBLIC_URL": url, "DUCHESS_UPSTREAM": f"127.0.0.1:{server.port}"}
    authority = folder / "caddy/pki/authorities/local/root.crt"
    proxy = Proxy(url, authority, f"http://localhost:{plain_port}")

    def is_up():
        assert process.poll() is None, (folder / "log").read_text()
        with suppress(httpx.TransportError, OSError):
            return web.get(f"{url}/healthz", verify=proxy.trust).is_success

    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            [program, "run", "--config", options], env=os.environ | env, stderr=log
        )
    try:
        eventually(is_up, timeout=60)
        yield proxy
    finally:
        process.kill()
        process.wait()


@contextmanager
def nginx(folder, url, location):
    """Run nginx with this `location` block, and a certificate that it has signed itself."""
    program = shutil.which("nginx") or lacking("nginx", "apt-get install nginx-light")
    folder.mkdir()
    make_certificate = (
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key -out crt"
    )
    subprocess.run(make_certificate.split(), cwd=folder, check=True, capture_output=True)
    folders = "".join(
        f"{kind}_temp_path .;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid pid; events {{}}
        http {{ access_log off; {folders} server {{
            listen 127.0.0.1:{httpx.URL(url).port} ssl;
            ssl_certificate crt; ssl_certificate_key key; {location}
        }} }}
    """)
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "log"])
    proxy = Proxy(url, folder / "crt", "")

    def is_up():
        with suppress(httpx.TransportError):
            return web.get(f"{url}/healthz", verify=proxy.trust)

    try:
        eventually(is_up)
        yield proxy
    finally:
        process.kill()
        process.wait()


def documented_location(server):
    """Return the manual's nginx block, for this server's port."""
    manual = (CADDYFILE.parents[1] / "docs" / "deploying.md").read_text()
    return manual.partition("```nginx\n")[2].partition("```")[0].replace("8000", str(server.port))


def https_url():
    return f"https://localhost:{free_port()}"
