"""Announces each public race as it opens, starts and ends: python announcer.py SITE [WEBHOOK]

With a webhook URL, it posts each line there in Discord's format. Without one, it prints them.
"""

import re
import sys
import time

import httpx

from duchess_client import Client


def post(webhook: str, line: str) -> None:
    message = {"content": line, "allowed_mentions": {"parse": []}}  # A name may be "@everyone".
    try:
        while (answer := httpx.post(webhook, json=message)).status_code == 429:
            time.sleep(float(answer.headers.get("Retry-After", 1)))
        answer.raise_for_status()
    except httpx.HTTPError as error:  # Do not print the error: it has the webhook's secret URL.
        print(f"Not posted ({type(error).__name__}): {line}", file=sys.stderr, flush=True)


site, *webhooks = sys.argv[1:]
announced: dict[str, str] = {}  # Each race's last status, since a reconnection repeats events.

with Client(site, patience=float("inf")).events("public") as events:
    for event in events:
        if event["type"] == "watching":
            print("Listening.", flush=True)
        if event["type"] != "race":
            continue
        race = event["race"]
        if announced.get(race["id"]) != race["status"]:
            announced[race["id"]] = race["status"]
            names = ", ".join(player["user"]["name"] for player in race["players"])
            if webhooks:
                plain = re.sub(r"[\\*_~`|<>\[\]:]", r"\\\g<0>", names)  # Escape Markdown and links.
                post(webhooks[0], f"{race['status']}: {plain} {race['url']}")
            else:
                print(f"{race['status']}: {names} {race['url']}", flush=True)
