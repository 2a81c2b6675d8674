"""Players who keep moving and reconnecting, for tests that cause outages."""

import threading
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import WebSocketException

from .clients import Client, running_race
from .lines import move_at
from .needs import eventually
from .regulars import by_link, by_quick_match, whole_races


class Racer(threading.Thread):
    def __init__(self, client, race_id):
        super().__init__(daemon=True)
        self.client, self.race_id = client, race_id
        self.moving, self.listening = True, True
        self.acknowledged, self.game, self.seqs = 0, None, {}
        self.errors, self.connections, self.lost_moves = set(), 0, False

    def run(self):
        while self.listening:
            with suppress(OSError, WebSocketException), self.client.socket(self.race_id) as socket:
                self.connections += 1
                self._play(socket)
            time.sleep(0.1)

    def _play(self, socket):
        greeted = unanswered = False
        while self.listening:
            if greeted and self.moving and not unanswered:
                socket.move(self.acknowledged + 1, move_at(self.acknowledged + 1))
                unanswered = True
            try:
                message = socket.next(timeout=0.2)
            except TimeoutError:
                continue
            socket.seen.clear()
            if message["type"] == "game":
                self.game, greeted = message["game"], True
                self.lost_moves |= self.game["seq"] < self.acknowledged
                if "ack" in message:
                    self.acknowledged, unanswered = message["ack"], False
                    time.sleep(0.02)
            elif message["type"] == "error":
                self.errors.add(message["code"])
                unanswered = False
                time.sleep(0.1)
            else:
                race = message.get("race")
                for player in race["players"] if race else [message["player"]]:
                    user_id = player["user"]["id"]
                    self.seqs[user_id] = max(player["seq"], self.seqs.get(user_id, 0))


def keep_moving(racers):
    """Wait until every one of them has had more moves acknowledged."""
    marks = [racer.acknowledged + 5 for racer in racers]
    eventually(lambda: all(r.acknowledged >= m for r, m in zip(racers, marks, strict=True)), 60)


@contextmanager
def racing(first_url, second_url=None, races=4, meetings=(by_link, by_quick_match)):
    """Run long and short races in the background during the block.

    On exit, assert that no acknowledged move was lost and that every player has the current state.
    """
    racers = []
    for _ in range(races):
        pair = Client.guest(first_url), Client.guest(second_url or first_url)
        race_id = running_race(*pair)
        racers += [Racer(client, race_id) for client in pair]
    for racer in racers:
        racer.start()
    try:
        with whole_races(first_url, second_url or first_url, meetings):
            keep_moving(racers)
            yield racers
        keep_moving(racers)
        for racer in racers:
            racer.moving = False
        for racer in racers:
            eventually(lambda racer=racer: _is_current(racer))
    finally:
        for racer in racers:
            racer.listening = False
        for racer in racers:
            racer.join()

    for racer in racers:
        assert not racer.lost_moves
        assert racer.errors <= {"unavailable"}
        assert racer.game["seq"] >= racer.acknowledged
        racer.client.play(racer.race_id, ["stop"], first=racer.game["seq"] + 1)
    for racer in racers:
        replay = racer.client.get(f"/races/{racer.race_id}/replay")
        assert racer.client.post("/replays/verify", replay)["verified"]
        [own] = [each for each in replay["players"] if each["user"]["id"] == racer.client.id]
        stored = [move for move, _ in own["moves"][:-1]]
        assert stored == [move_at(seq) for seq in range(1, racer.game["seq"] + 1)]


def _is_current(racer):
    at = f"/races/{racer.race_id}"
    return racer.game == racer.client.get(f"{at}/game") and all(
        racer.seqs.get(player["user"]["id"]) == player["seq"]
        for player in racer.client.get(at)["players"]
        if player["user"]["id"] != racer.client.id
    )
