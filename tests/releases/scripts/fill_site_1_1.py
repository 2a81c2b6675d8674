"""Uses what version 1.1 added, and prints all that its players could later ask to see again."""

import json
import sys
from datetime import UTC, datetime, timedelta

import httpx

from duchess_client import Client

url, password = sys.argv[1:]
names = {"cat": "İpek O’Neil", "dan": "Dan", "rude": "Rude", "banned": "Banned"}
users = {key: Client.register(url, name, password) for key, name in names.items()}
cat, dan = users["cat"], users["dan"]


def play(player, contest_id, *moves):
    race_id = player.ready(player.enter_contest(contest_id)["id"])["id"]
    for seq, move in enumerate(moves, 1):
        player.move(race_id, seq, move)


tomorrow = datetime.now(UTC) + timedelta(days=1)
finished, begun = (
    cat.create_contest(tomorrow, name, seats=2, countdown_s=0)["id"] for name in ("Done", "Begun")
)
for contest_id in (finished, begun):
    play(cat, contest_id, "r1-f", "stop")
play(dan, finished, "stop")

declined = dan.decline_challenge(cat.create_challenge(dan.me()["id"])["id"])["id"]
offered = cat.create_challenge(dan.me()["id"], countdown_s=0)["id"]
cat.block(users["rude"].me()["id"])
dan.report(users["rude"].me()["id"], "name", note="See for yourself")

app = dan.create_app("Club table", ["https://club.example/back"])["client_id"]
with httpx.Client(base_url=url, timeout=60) as browser:

    def submit(path, **fields):
        return browser.post(
            path, data=fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )

    browser.get("/sign-in")
    submit("/sign-in", name=names["cat"], password=password)
    # The verifier and its challenge are those of RFC 7636, appendix B.
    asked = (
        f"/oauth/authorize?response_type=code&client_id={app}&scope=read+play"
        "&code_challenge_method=S256&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
    )
    code = httpx.URL(submit(asked, allow=cat.me()["id"]).headers["Location"]).params["code"]
    exchange = {
        "grant_type": "authorization_code",
        "client_id": app,
        "code": code,
        "code_verifier": "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk",
    }
    app_tokens = browser.post("/oauth/token", data=exchange).raise_for_status().json()

json.dump(
    {
        "users": {key: user.me() for key, user in users.items()},
        "tokens": {key: user.token for key, user in users.items()},
        "finished_contest": finished,
        "begun_contest": begun,
        "declined": declined,
        "offered": offered,
        "app": app,
        "app_tokens": app_tokens,
        "overlay_key": cat.create_token("Overlay", ["overlay"])["token"],
        "recovery_codes": users["rude"].create_recovery_codes(password),
    },
    sys.stdout,
)
