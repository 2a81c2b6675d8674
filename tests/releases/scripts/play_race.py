"""Plays a race of two, a hinted solo game and a series' round, and prints their replays."""

import json
import sys

from duchess_client import Client

url, seed, *win = sys.argv[1:]
ann, bob = Client.guest(url, "Zoë"), Client.guest(url, "Bob")

race_id = bob.join(ann.create_race(seed=seed, countdown_s=0)["id"])["id"]
with ann.connect(race_id) as anns, bob.connect(race_id) as bobs:
    ann.ready(race_id)
    bob.ready(race_id)
    assert anns.play(*win)["status"] == "won"
    bobs.play("r1-f", "stop")
    assert [player["place"] for player in anns.wait_for_finish()["players"]] == [1, 2]

solo = ann.ready(ann.create_race(seed=seed, seats=1, countdown_s=0)["id"])["id"]
ann.move(solo, 1, ann.hint(solo)["move"])
ann.move(solo, 2, "stop")

series = ann.create_series(2, countdown_s=0)
[first] = bob.join_series(series["id"])["races"]
ann.start(first)
for player in (ann, bob):
    player.move(first, 1, "stop")

json.dump([ann.replay(each) for each in (race_id, solo, first)], sys.stdout)
