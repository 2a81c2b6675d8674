"""Announces each public race as it opens, starts and ends: python announcer.py SITE [WEBHOOK]

A webhook is posted to in Discord's format. Without one, it prints.
"""

import re
import sys
import time

import httpx

from duchess_client import Client


def post(webhook: str, line: str) -> None:
    message = {"content": line, "allowed_mentions": {"parse": []}}  # a name may be "@everyone"
    try:
        while (answer := httpx.post(webhook, json=message)).status_code == 429:
            time.sleep(float(answer.headers.get("Retry-After", 1)))
        answer.raise_for_status()
    except httpx.HTTPError as error:  # whose message would show the webhook's secret
        print(f"Not posted ({type(error).__name__}): {line}", file=sys.stderr, flush=True)


site, *webhooks = sys.argv[1:]
announced: dict[str, str] = {}  # a reconnection tells of live races again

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
                plain = re.sub(r"[\\*_~`|<>\[\]:]", r"\\\g<0>", names)  # no Markdown, and no links
                post(webhooks[0], f"{race['status']}: {plain} {race['url']}")
            else:
                print(f"{race['status']}: {names} {race['url']}", flush=True)
