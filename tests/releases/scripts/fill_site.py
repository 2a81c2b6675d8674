"""Uses a site as its players would, and prints all that they could later ask to see again."""

import json
import sys

import httpx

from duchess_client import Client

url, password = sys.argv[1:]
ann, bob = (Client.register(url, name, password) for name in ("Zoë", "Bob"))


def play(race_id, *games):
    for player, _ in games:
        player.ready(race_id)
    for player, moves in games:
        with player.connect(race_id) as live:
            live.wait_for_start()
            live.play(*moves)
    return race_id


def pair(**options):
    return bob.join(ann.create_race(countdown_s=0, **options)["id"])["id"]


ANN_WINS = [(ann, ["r1-f", "draw", "stop"]), (bob, ["stop"])]
finished, unfetched = play(pair(seed="winter"), *ANN_WINS), play(pair(), *ANN_WINS)
ann.join_queue()
rated = play(bob.quick_match()["id"], *ANN_WINS)
running = play(pair(time_limit_s=86400), (ann, ["r2-f", "draw"]), (bob, ["r1-f"]))
offer = ann.rematch(finished)["id"]

series = ann.create_series(3, "Friday club", countdown_s=0)
bob.join_series(series["id"])
play(series["races"][0], *ANN_WINS)
series = ann.series(series["id"])
daily = ann.enter_daily()
play(daily["id"], (ann, ["r1-f", "stop"]))

with httpx.Client(base_url=url, timeout=60) as browser:
    browser.get("/")
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"]}
    guest = browser.post("/guest", headers=csrf, data={"name": "Guest"}).json()
    cookies = dict(browser.cookies)

reader, me = ann.create_token("Reader", ["read"])["token"], ann.me()["id"]
paths = [
    *("/me", "/me/tokens", "/keys", "/leaderboard", f"/daily?day={daily['daily']}"),
    *(f"/users/{me}/{part}" for part in ("profile", "ratings", "opponents")),
    *(f"/races/{each}" for each in (finished, unfetched, rated, running, daily["id"])),
    *(f"/races/{running}/game", f"/series/{series['id']}"),
]
with httpx.Client(
    base_url=f"{url}/api/v1", headers={"Authorization": f"Bearer {ann.token}"}, timeout=60
) as api:
    answers = {path: api.get(path).raise_for_status().json() for path in paths}
    replays = {each: api.get(f"/races/{each}/replay").text for each in (finished, rated)}

json.dump(
    {
        "url": url,
        "tokens": {"ann": ann.token, "bob": bob.token, "reader": reader},
        "guest": guest,
        "cookies": cookies,
        "answers": answers,
        "replays": replays,
        "unfetched": unfetched,
        "running": running,
        "offer": offer,
        "series": series["id"],
    },
    sys.stdout,
)
