import pytest

from duchess_client import ApiError, Client
from tests.support.needs import eventually


def next_of(events, kind):
    while (event := events.next_event(20))["type"] != kind:
        pass
    return event


def test_topics_and_the_queue_outlast_a_lost_connection(own_server):
    server = own_server({"DUCHESS_POOL_SIZE": "1"}).start()
    ann, bob = Client.guest(server.url), Client.guest(server.url)
    with ann.events("public") as events:
        events.queue()
        assert next_of(events, "queue")["race"] is None
        server.stop()
        server.start()
        assert next_of(events, "watching")["topic"] == "public"
        assert next_of(events, "queue")["race"] is None
        race_id = bob.quick_match()["id"]
        assert next_of(events, "queue")["race"] == race_id


def test_a_refused_topic_is_raised_once(server):
    with Client(server.url).events("series:none") as events:
        with pytest.raises(ApiError, match="no series"):
            events.next_event(20)
        events.watch("public")
        assert events.next_event(20) == {"type": "watching", "topic": "public"}


def test_a_player_whose_socket_was_lost_in_the_lobby_is_ready_again(server):
    ann = Client.guest(server.url)
    race_id = ann.ready(ann.create_race()["id"])["id"]
    with ann.connect(race_id) as live:
        live.close()
        eventually(lambda: not ann.race(race_id)["players"][0]["ready"])
        live.next_event(20)
        assert live.race["players"][0]["ready"]
