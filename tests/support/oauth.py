"""A test OAuth app and a test user, which run the flow over HTTP."""

import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

import httpx

from . import web
from .clients import Client

BACK = "https://club.example/back"
PASSWORD = "a long enough phrase"
VERIFIER = "v" * 43


def challenge_for(verifier):
    return urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")


class Person:
    """An account, with a browser that is signed in and a token of its own."""

    def __init__(self, url):
        self.api = Client.account(url, secrets.token_hex(6))
        self.browser = web.Client(base_url=url)
        self.browser.get("/sign-in")
        self.submit("/sign-in", name=self.api.user["name"], password=PASSWORD)

    def submit(self, url, **fields):
        fields["csrfmiddlewaretoken"] = self.browser.cookies["csrftoken"]
        return self.browser.post(url, data=fields)

    def allow(self, url):
        """Press Allow on the consent page, and return the URL that it redirects to."""
        button = re.search(r'name="allow" value="(\w+)"', self.browser.get(url).text)
        return httpx.URL(self.submit(url, allow=button[1]).headers["Location"])


class App:
    def __init__(self, url, *redirect_uris, name="Club table"):
        self.url, self.owner = url, Client.account(url, secrets.token_hex(6))
        body = {"name": name, "redirect_uris": redirect_uris or [BACK]}
        self.id = self.owner.post("/me/apps", body)["client_id"]

    def link(self, **changes):
        """Return the consent page's URL. A parameter that is None is left out."""
        asked = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": BACK,
            "scope": "read play",
            "state": "the state.",
            "code_challenge": challenge_for(VERIFIER),
            "code_challenge_method": "S256",
        }
        return httpx.URL(f"{self.url}/oauth/authorize", params=_given(asked | changes))

    def post(self, endpoint, **fields):
        form = _given({"client_id": self.id} | fields)
        return web.post(f"{self.url}/oauth/{endpoint}", data=form)

    def exchange(self, code, **changes):
        fields = {"grant_type": "authorization_code", "redirect_uri": BACK, "code": code}
        return self.post("token", **fields | {"code_verifier": VERIFIER} | changes)

    def refresh(self, tokens, **changes):
        fields = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
        return self.post("token", **fields | changes)

    def sign_in(self, person, **changes):
        return self.exchange(person.allow(self.link(**changes)).params["code"]).json()

    def client(self, tokens):
        return Client(self.url, tokens["access_token"])


def _given(fields):
    return {name: value for name, value in fields.items() if value is not None}
