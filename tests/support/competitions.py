"""Scripted clubs, seasons and tournaments, played through the API."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from .clients import Client
from .needs import eventually
from .server import run_duchess

ZONE = "Europe/Madrid"


def local_time(**ahead):
    return (
        (datetime.now(UTC) + timedelta(**ahead))
        .astimezone(ZoneInfo(ZONE))
        .strftime("%Y-%m-%dT%H:%M:%S")
    )


class Club:
    """A club on a real server, with an organiser and some members."""

    def __init__(self, url, *names, **options):
        self.organiser = Client.guest(url, "Olga")
        self.view = self.organiser.post(
            "/clubs", {"name": "Tuesdays", "time_zone": ZONE, **options}
        )
        self.id, self.path = self.view["id"], f"/clubs/{self.view['id']}"
        self.members = [self.add(Client.guest(url, name)) for name in names]

    def add(self, player):
        player.post(f"{self.path}/join", {"invite": self.view["invite"]})
        return player

    def plan(self, **options):
        usual = {"first_at": local_time(days=1), "nights": 3, "rounds": 1, "countdown_s": 0}
        return self.organiser.post(f"{self.path}/seasons", usual | options)

    def open_night(self, season, number):
        opened = self.organiser.post(f"/seasons/{season['id']}/nights/{number}/open")
        return opened["nights"][number - 1]["series"]

    def play_night(self, season, number, players):
        """Play a night of one round, which these players finish in this order. Return its race."""
        series_id = self.open_night(season, number)
        for player in players:
            [race_id] = player.post(f"/series/{series_id}/join")["races"]
            player.post(f"/races/{race_id}/ready")
        self.organiser.post(f"/races/{race_id}/start")
        finish_in_order(race_id, players)
        return race_id


def finish_in_order(race_id, players):
    """Have each player score one card, later than the one before, and stop."""
    for player in players:
        player.play(race_id, ["r1-f", "stop"])


def next_race(player, tournament_id, but=None):
    def find():
        race_id = player.get(f"/tournaments/{tournament_id}/entry")["race"]
        return race_id != but and race_id

    return eventually(find)


def beat(winner, loser, tournament_id):
    """Play the race that these two have next, and return its id once it has been counted."""
    race_id = next_race(winner, tournament_id)
    for player in (winner, loser):
        player.post(f"/races/{race_id}/ready")
    finish_in_order(race_id, [winner, loser])
    winner.get(f"/tournaments/{tournament_id}")
    return race_id


def table(view):
    return [(row["place"], row["user"]["name"], row["points"]) for row in view["standings"]]


def verify(player, bundle, folder, *flags):
    """Run `duchess verify` on a bundle, with its server's keys."""
    (folder / "keys.json").write_text(json.dumps(player.get("/keys")))
    (folder / "bundle.json").write_text(json.dumps(bundle))
    return run_duchess("verify", folder / "bundle.json", "--keys", folder / "keys.json", *flags)
