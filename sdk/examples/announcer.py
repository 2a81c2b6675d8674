"""Announces each public race as it opens, starts and ends: python announcer.py SITE"""

import sys

from duchess_client import Client

announced: dict[str, str] = {}  # a reconnection tells of live races again

with Client(sys.argv[1]).events("public") as events:
    for event in events:
        if event["type"] == "watching":
            print("Listening.", flush=True)
        if event["type"] != "race":
            continue
        race = event["race"]
        if announced.get(race["id"]) != race["status"]:
            announced[race["id"]] = race["status"]
            names = ", ".join(player["user"]["name"] for player in race["players"])
            print(f"{race['status']}: {names} {race['url']}", flush=True)
