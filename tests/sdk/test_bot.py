import asyncio
import secrets
import threading
from contextlib import ExitStack, suppress

import pytest

from duchess_client import ApiError, Bot, Client
from tests.support.needs import eventually

PASSWORD = "a long enough phrase"


def three_moves(game):
    return game["legal"][0] if game["seq"] < 3 else "stop"


@pytest.fixture
def online():
    """Runs a bot on a thread, and gives its user's id once it is listed."""

    def start(server, bot, client=None):
        client = client or Client.register(server.url, secrets.token_hex(6), PASSWORD, bot=True)
        loop, user_id = asyncio.new_event_loop(), client.me()["id"]
        task = loop.create_task(bot.play(server.url, client.token))

        def run():
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)

        (thread := threading.Thread(target=run)).start()
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, task.cancel)
        eventually(lambda: user_id in [each["id"] for each in client.online_bots()])
        return user_id

    with ExitStack() as stack:
        yield start


def challenge(person, bot_id, **options):
    made = person.create_challenge(bot_id, countdown_s=0, **options)["id"]
    eventually(lambda: person.challenge(made)["status"] != "open")
    return person.challenge(made)


def stop_and_finish(person, race_id):
    """Returns each player's seq at the end, by their id."""
    person.ready(race_id)
    with person.connect(race_id) as live:
        live.play("stop")
        return {each["user"]["id"]: each["seq"] for each in live.wait_for_finish()["players"]}


def test_it_plays_many_races_at_once_and_declines_past_its_limit(server, online):
    bot_id = online(server, Bot(three_moves, most_races=3, pause_s=0))
    *people, late = [Client.guest(server.url) for _ in range(4)]
    race_ids = []
    for person in people:
        race_ids.append(race_id := challenge(person, bot_id)["race"])
        eventually(lambda: any(each["ready"] for each in late.race(race_id)["players"]))
    assert challenge(late, bot_id)["status"] == "declined"
    for person, race_id in zip(people, race_ids, strict=True):
        assert stop_and_finish(person, race_id)[bot_id] == 4
    assert challenge(late, bot_id)["status"] == "accepted"


def test_its_policy_decides_and_it_takes_a_rematch(server, online):
    async def choose(game):
        return three_moves(game)

    bot = Bot(choose, accepts=lambda each: each["variant"] == "demon", pause_s=0)
    bot_id, ann = online(server, bot), Client.guest(server.url)
    assert challenge(ann, bot_id)["status"] == "declined"
    stop_and_finish(ann, race_id := challenge(ann, bot_id, variant="demon")["race"])
    assert stop_and_finish(ann, ann.rematch(race_id)["id"])[bot_id] == 4


def test_it_takes_a_rematch_while_it_is_still_playing(server, online):
    may_stop = threading.Event()

    def choose(game):
        return game["legal"][0] if game["seq"] == 0 else may_stop.wait(60) and "stop"

    bot_id, ann = online(server, Bot(choose, pause_s=0)), Client.guest(server.url)
    ann.ready(race_id := challenge(ann, bot_id)["race"])
    eventually(lambda: any(each["best"] for each in ann.race(race_id)["players"]))
    ann.move(race_id, 1, "stop")
    offer = ann.rematch(race_id)["id"]
    eventually(lambda: any(each["ready"] for each in ann.race(offer)["players"]))
    assert ann.race(race_id)["status"] == "running"
    may_stop.set()


@pytest.mark.parametrize("choose", [lambda game: 1 / 0, lambda game: "t1-f", lambda game: None])
def test_a_faulty_choice_stops_that_game_and_not_the_bot(server, online, choose, caplog):
    bot_id, ann = online(server, Bot(choose, pause_s=0)), Client.guest(server.url)
    for _ in range(2):
        assert stop_and_finish(ann, challenge(ann, bot_id)["race"])[bot_id] == 1
    assert "the game is stopped" in caplog.text


def test_it_outlives_the_servers_restart_in_the_middle_of_a_game(own_server, online):
    server, is_back = own_server({}).start(), threading.Event()

    def choose(game):
        assert game["seq"] != 2 or is_back.wait(120)
        return three_moves(game)

    bot_id, ann = online(server, Bot(choose, pause_s=0)), Client.guest(server.url)
    ann.ready(race_id := challenge(ann, bot_id)["race"])
    eventually(lambda: 2 in [each["seq"] for each in ann.race(race_id)["players"]])
    server.kill()
    is_back.set()
    server.start()
    assert stop_and_finish(ann, race_id)[bot_id] == 4
    assert stop_and_finish(ann, challenge(ann, bot_id)["race"])[bot_id] == 4


def test_it_takes_up_a_game_that_it_had_before_its_own_restart(server, online):
    client = Client.register(server.url, secrets.token_hex(6), PASSWORD, bot=True)
    race_id = client.ready(client.create_race(seats=1, countdown_s=0)["id"])["id"]
    client.move(race_id, 1, "r1-f")
    online(server, Bot(three_moves, pause_s=0), client)
    eventually(lambda: client.race(race_id)["status"] == "finished")
    assert client.game(race_id)["seq"] == 4


def test_it_says_why_it_cannot_start(server):
    Client.register(server.url, name := secrets.token_hex(6), PASSWORD)
    with pytest.raises(SystemExit, match="is a person's account"):
        Bot(three_moves).run(server.url, name, PASSWORD)
    with pytest.raises(SystemExit, match="is taken, and that is not its password"):
        Bot(three_moves).run(server.url, name, "another long phrase")
    with pytest.raises(SystemExit, match="too short"):
        Bot(three_moves).run(server.url, secrets.token_hex(6), "x")


def test_each_race_has_an_object_that_sees_the_clock_and_the_opponent(server, online):
    turns = {}

    class Counting:
        def __init__(self):
            self.asked = 0

        def choose(self, game):
            self.asked += 1
            turns[game.race["id"]] = (self.asked, game.seconds_left, game.opponents)
            return three_moves(game)

    bot_id, ann = online(server, Bot(Counting, pause_s=0)), Client.guest(server.url, "Ann")
    for race_id in [challenge(ann, bot_id, time_limit_s=100)["race"] for _ in range(2)]:
        stop_and_finish(ann, race_id)
        asked, seconds_left, [opponent] = turns[race_id]
        assert (asked, opponent["user"]["name"]) == (4, "Ann")
        assert 40 < seconds_left <= 100


def test_after_its_own_restart_it_gets_back_all_that_it_had_seen(server, online):
    seen, found = [], []

    class Remembering:
        def observe(self, move, game):
            seen.append((move, game["seq"]))

        def choose(self, game):
            found.append((len(game.unseen), game.guess().play("redeal").play("draw").board()))
            return "stop"

    client = Client.register(server.url, secrets.token_hex(6), PASSWORD, bot=True)
    race_id = client.ready(client.create_race(seats=1, countdown_s=0)["id"])["id"]
    moves = ["r1-f", *["draw"] * 36]
    with client.connect(race_id) as live:
        first_drawn = live.play(*moves[:2])["board"]["waste"]
        live.play(*moves[2:])
    assert Client.guest(server.url).race(race_id)["deal"]["seed"] is None
    with pytest.raises(ApiError, match="not_a_player"):
        Client.guest(server.url).history(race_id)
    online(server, Bot(Remembering, pause_s=0), client)
    eventually(lambda: found)
    assert seen == list(zip([None, *moves], range(38), strict=True))
    assert (found[0][0], found[0][1]["waste"]) == (0, first_drawn)


def test_it_takes_a_rematch_that_was_offered_while_it_was_away(server, online):
    client = Client.register(server.url, secrets.token_hex(6), PASSWORD, bot=True)
    ann = Client.guest(server.url)
    race_id = client.join(ann.create_race(countdown_s=0)["id"])["id"]
    for player in (ann, client):
        player.ready(race_id)
    for player in (ann, client):
        player.move(race_id, 1, "stop")
    offer = ann.rematch(race_id)["id"]
    bot_id = online(server, Bot(three_moves, pause_s=0), client)
    assert stop_and_finish(ann, offer)[bot_id] == 4


def test_bots_have_arenas_of_their_own(server, online):
    ann = Client.guest(server.url)
    options = {"minutes": 5, "countdown_s": 0, "public": True}
    arena = ann.create_tournament("arena", bots=True, **options)
    with pytest.raises(ApiError, match="Only bots"):
        ann.join_tournament(arena["id"])
    client = Client.register(server.url, secrets.token_hex(6), PASSWORD, bot=True)
    with pytest.raises(ApiError, match="public tournament for people"):
        client.join_tournament(ann.create_tournament("arena", **options)["id"])
    ann.start_tournament(arena["id"])
    for _ in range(2):
        online(server, Bot(three_moves, pause_s=0.05, arenas=[f"{arena['url']}?projector"]))
    eventually(lambda: sum(row["points"] for row in ann.tournament(arena["id"])["standings"]) >= 4)
    ann.stop_tournament(arena["id"])


def test_it_stops_seeking_after_a_fault(server, online, caplog):
    bot_id = online(server, Bot(lambda game: game["legals"], pause_s=0, seeks=3))
    eventually(lambda: "seeks no more" in caplog.text)
    assert len(list(Client(server.url).races(player=bot_id))) == 1
