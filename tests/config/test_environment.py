"""Settings are read as they were typed."""

import json
import socket
import sys
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment, network
from tests.support import web
from tests.support.server import run_duchess


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (environment.host_names, "a.example, b.example", ["a.example", "b.example"]),
        (
            environment.host_names,
            '"A.example:8000 https://b.example/,"',
            ["a.example", "b.example"],
        ),
        (
            environment.host_names,
            "*.a.example;[::1];zoë.example",
            [".a.example", "[::1]", "xn--zo-ija.example"],
        ),
        (environment.host_names, "*", ["*"]),
        (environment.secret, "$abc def ", "$abc def "),
        (environment.secret, "$OTHER_SETTING", "its value"),
        (environment.text, " '$HOME' ", "$HOME"),
        (
            lambda name: environment.label(name, "", max_length=10),
            '"Zoe\u0308\'s  club"\r',
            "Zoë's club",
        ),
        (environment.origin, " HTTPS://Race.example:443/ ", "https://race.example"),
        (lambda name: environment.flag(name, True), " False ", False),
        (lambda name: environment.flag(name, True), "", True),
        (lambda name: environment.count(name, 1), "1,000", 1000),
        (
            lambda name: environment.networks(name, []),
            " 10.0.0.9/8 ,::1",
            ["10.0.0.0/8", "::ffff:10.0.0.0/104", "::1/128"],
        ),
    ],
)
def test_a_value_means_what_it_says(monkeypatch, read, typed, meant):
    monkeypatch.setenv("SETTING", typed)
    monkeypatch.setenv("OTHER_SETTING", "its value")
    assert read("SETTING") == meant


@pytest.mark.parametrize(
    "read",
    [
        environment.origin,
        lambda name: environment.flag(name, True),
        lambda name: environment.count(name, 1),
        lambda name: environment.networks(name, []),
    ],
)
def test_a_value_that_means_nothing_is_named(monkeypatch, read):
    monkeypatch.setenv("SETTING", "maybe")
    with pytest.raises(ImproperlyConfigured, match=r"SETTING must .*'maybe'"):
        read("SETTING")


@pytest.mark.parametrize(("typed", "cause"), [("x" * 41, "at most 40"), ("Zo\udceb", "UTF-8")])
def test_a_site_name_that_cannot_be_shown_is_refused(monkeypatch, typed, cause):
    monkeypatch.setenv("SETTING", typed)
    with pytest.raises(ImproperlyConfigured, match=f"SETTING must .*{cause}"):
        environment.label("SETTING", "", max_length=40)


def test_a_site_name_that_has_swallowed_the_next_line_is_refused(monkeypatch):
    monkeypatch.setenv("SETTING", "Tuesdays\nDUCHESS_SIGN_UP=invited")
    with pytest.raises(ImproperlyConfigured, match="closing quote"):
        environment.label("SETTING", "", max_length=40)


def test_the_settings_take_a_spaced_list_and_a_secret_that_begins_with_a_dollar(tmp_path):
    env = {
        "DUCHESS_DATA_DIR": str(tmp_path),
        "DUCHESS_ALLOWED_HOSTS": "a.example, b.example",
        "DUCHESS_SECRET_KEY": "$ecret",
    }
    code = (
        "import json, config.settings as s; print(json.dumps([s.SECRET_KEY, s.ALLOWED_HOSTS[-1]]))"
    )
    done = run_duchess("-c", code, env=env, command=[sys.executable])
    assert json.loads(done.stdout) == ["$ecret", "b.example"]


@pytest.mark.parametrize(("trusted", "status"), [("", 200), ("10.0.0.1", 502)])
def test_behind_a_proxy_the_site_never_redirects_for_ever(own_server, trusted, status):
    env = {"DUCHESS_PUBLIC_URL": "https://race.example", "DUCHESS_TRUSTED_PROXIES": trusted}
    host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    server = own_server(env=env, flags=["--host", host]).start()
    page = web.get(server.url, headers={"Host": "race.example", "X-Forwarded-Proto": "https"})
    assert (page.status_code, "DUCHESS_TRUSTED_PROXIES" in page.text) == (status, status == 502)


@pytest.mark.parametrize(
    ("default", "in_container", "offered"),
    [
        ("wlan0", False, ["192.168.1.5", "10.0.0.5", "100.64.0.5"]),
        ("tailscale0", False, ["10.0.0.5", "192.168.1.5", "100.64.0.5"]),
        ("br-lan", False, ["192.168.9.1", "10.0.0.5", "192.168.1.5", "100.64.0.5"]),
        ("eth0", True, []),
    ],
)
def test_friends_are_offered_the_default_routes_address(
    monkeypatch, tmp_path, default, in_container, offered
):
    adapters = {"br-lan": "192.168.9.1", "docker0": "172.17.0.1", "eth0": "10.0.0.5"}
    adapters |= {"lo": "127.0.0.1", "tailscale0": "100.64.0.5", "wlan0": "192.168.1.5"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()
    }
    (routes := tmp_path / "route").write_text(
        "Iface Destination Gateway Flags RefCnt Use Metric Mask\n"
        "docker0 000011AC 00000000 0001 0 0 0 0000FFFF\n"
        "eth0 00000000 0100000A 0003 0 0 700 00000000\n"
        f"{default} 00000000 0101A8C0 0003 0 0 600 00000000\n"
    )
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(network, "_ROUTES", routes)
    monkeypatch.setattr(network, "_CONTAINER_MARKS", [routes] * in_container)
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True))
    )
    assert network._network_addresses() == offered


@pytest.mark.parametrize(
    ("asked", "sent"),
    [
        ({}, "False False"),
        ({"DUCHESS_HSTS_SUBDOMAINS": "on"}, "True False"),
        ({"DUCHESS_HSTS_PRELOAD": "on"}, "True True"),
    ],
)
def test_hsts_binds_other_sites_only_if_asked_to(tmp_path, asked, sent):
    env = {"DUCHESS_DATA_DIR": str(tmp_path), "DUCHESS_PUBLIC_URL": "https://race.example"} | asked
    show = "from django.conf import settings as s\n"
    show += "print(s.SECURE_HSTS_INCLUDE_SUBDOMAINS, s.SECURE_HSTS_PRELOAD)"
    assert run_duchess("manage", "shell", "-v0", "-c", show, env=env).stdout.strip() == sent
