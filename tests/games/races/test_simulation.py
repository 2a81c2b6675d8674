"""Joins, moves, retries, lost caches and deadlines, interleaved by a seeded generator."""

import asyncio
import random
from collections import Counter, defaultdict

import pytest
from asgiref.sync import async_to_sync

from games.accounts import services as accounts
from games.deals.services import make_deal
from games.errors import Refusal, Unavailable
from games.infra.bus import get_bus
from games.infra.threads import in_thread
from games.races import lobby, play, timer
from tests.support.services import verified_replay, view

pytestmark = pytest.mark.usefixtures("services")


class World:
    def __init__(self, seed, clock):
        self.chance, self.clock = random.Random(seed), clock
        self.users = [accounts.create_guest() for _ in range(4)]
        self.races = [self.new_race(f"{seed}/{number}") for number in range(3)]
        self.acknowledged = defaultdict(dict)  # by race and user: the move at each seq
        self.games, self.started, self.endings = {}, set(), Counter()

    def new_race(self, seed):
        pick = self.chance.choice
        race = lobby.create_race(
            self.users[0], make_deal(pick(["duchess", "demon"]), seed)[0], seats=3, idle_s=10,
            countdown_s=pick([0, 2]), time_limit_s=pick([15, 40]),
            undo=pick(["full", "safe", "off"]),
        )  # fmt: skip
        lobby.join(race.id, self.users[1])
        return race.id

    def hear(self, topic, event):
        if event.get("opening"):
            self.started.add(event["race"]["id"])
        if event.get("race", {}).get("status") in ("finished", "cancelled"):
            self.endings[event["race"]["id"], event["race"]["version"]] += 1

    def next_action(self):
        race_id, user = self.chance.choice(self.races), self.chance.choice(self.users)
        kind = self.chance.choices(["lobby", "move", "retry", "drop", "time"], [3, 14, 2, 1, 1])[0]
        if kind == "lobby" or (race_id not in self.started and self.chance.random() < 0.5):
            acts = [lobby.join, lobby.set_ready, lobby.start, lobby.leave]
            return in_thread(self.chance.choices(acts, [12, 12, 12, 1])[0], race_id, user)
        if kind == "drop":
            play.seats.age()
            return self.reconnect(race_id, user)
        if kind == "time":
            self.clock.advance(self.chance.choice([0.001, 0.5, 3]))
            return in_thread(timer.advance_due_races)
        if kind == "retry" and (done := self.acknowledged[race_id, user.id]):
            return self.retry(race_id, user, *self.chance.choice(sorted(done.items())))
        game = self.games.get((race_id, user.id), {"seq": 0, "legal": ["r1-f", "draw"]})
        move = self.chance.choice([*game["legal"] * 12, "undo", "undo", "t1-t1", "stop"])
        return self.move(race_id, user, game["seq"] + 1, move)

    async def reconnect(self, race_id, user):
        self.games[race_id, user.id] = await play.advance_and_read_game(race_id, user.id)

    async def move(self, race_id, user, seq, move):
        self.games[race_id, user.id] = await play.submit(race_id, user.id, seq, move)
        assert self.acknowledged[race_id, user.id].setdefault(seq, move) == move

    async def retry(self, race_id, user, seq, move):
        try:
            await play.submit(race_id, user.id, seq, move)
        except Refusal as refusal:
            raise AssertionError("a stored move was refused when sent again") from refusal

    async def run(self, steps):
        for _ in range(steps):
            actions = [self.next_action() for _ in range(self.chance.randint(1, 5))]
            for outcome in await asyncio.gather(*actions, return_exceptions=True):
                is_expected = isinstance(outcome, Refusal) and not isinstance(outcome, Unavailable)
                if isinstance(outcome, BaseException) and not is_expected:
                    raise outcome


@pytest.mark.parametrize("seed", range(5))
def test_each_race_finishes_once_and_its_replay_verifies(seed, frozen, monkeypatch):
    world = World(seed, frozen)
    monkeypatch.setattr(get_bus(), "publish", world.hear)
    async_to_sync(world.run)(steps=130)
    frozen.advance(86400)
    timer.advance_due_races()

    assert sorted(race_id for race_id, _ in world.endings.elements()) == sorted(world.races)
    assert sum(map(len, world.acknowledged.values())) > 20
    for race_id in world.races:
        if view(race_id)["status"] == "finished":
            for player in verified_replay(race_id)["players"]:
                stored = {seq: move for seq, (move, _) in enumerate(player["moves"], 1)}
                assert stored == world.acknowledged[race_id, player["user"]["id"]]
