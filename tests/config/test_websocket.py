import socket as sockets
import time

import pytest
from websockets.frames import Frame, Opcode

from api.live import rooms
from config import websocket
from games.infra.limits import moves
from tests.support.clients import Client, move_messages, running_race
from tests.support.lines import WIN, move_at
from tests.support.needs import eventually


@pytest.mark.parametrize("length", [0, 125, 126, 65535, 65536])
def test_frames_are_those_that_the_library_would_write(length):
    text = b"x" * length
    assert websocket._header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_moves_sent_together_are_timed_together(ann):
    race_id = running_race(ann)
    with ann.socket(race_id) as socket:
        socket.until("game")
        # In capitals, which keeps them from sharing a commit.
        socket.send_together(*move_messages(map(str.upper, [*WIN[:59], "stop"])))
        socket.until("game", seq=60)
    times = {ms for _, ms in ann.get(f"/races/{race_id}/replay")["players"][0]["moves"]}
    assert len(times) < 10  # each of the 60 commits would add its own


def test_a_frame_may_arrive_in_pieces(ann):
    ping = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True)
    # Its second piece looks like a whole frame, and must not be taken for one.
    decoy = bytes([0x82, 0x80 + len(ping), 0, 0, 0, 0])
    with ann.socket(running_race(ann)) as socket:
        socket.settle()
        for piece in (ping, decoy, ping, ping[:3], ping[3:]):
            socket.connection.socket.sendall(piece)
            time.sleep(0.05)
        assert [socket.next()["type"] for _ in range(3)] == ["pong", "error", "pong"]


def test_frames_are_answered_in_order_wherever_a_read_ends(ann):
    def frame(text, opcode=Opcode.TEXT, fin=True):
        return Frame(opcode, text, fin).serialize(mask=True)

    ping, unknown, control = frame(b'{"type":"ping"}'), frame(b"{}"), frame(b"", Opcode.PING)
    split = frame(b'{"type":', fin=False) + control + frame(b'"ping"}', Opcode.CONT)
    stream = ping + unknown + control + ping + split + frame("é".encode()) + ping
    race_id = running_race(ann)
    for cut in (len(stream), len(ping), len(ping) + 1, stream.index(split) + 14, len(stream) - 1):
        with ann.socket(race_id) as socket:
            socket.settle()
            for piece in (stream[:cut], stream[cut:], ping + unknown):
                socket.connection.socket.sendall(piece)
                time.sleep(0.02)
            answers = [socket.next()["type"] for _ in range(8)]
            assert answers == ["pong", "error", "pong", "pong", "error", "pong", "pong", "error"]


def test_a_client_that_never_reads_is_dropped(patchable_server, settings):
    settings.WAITS = settings.WAITS._replace(stalled_reader=0.2)
    race_id = running_race(Client.guest(patchable_server))
    ping = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=True)
    with sockets.socket() as deaf:
        deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        deaf.settimeout(60)
        deaf.connect(("127.0.0.1", int(patchable_server.rpartition(":")[2])))
        deaf.sendall(
            f"GET /ws/v1/races/{race_id} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        eventually(lambda: race_id in rooms.rooms)
        with pytest.raises(ConnectionError):
            deaf.sendall(ping * 1_000_000)
    eventually(lambda: race_id not in rooms.rooms)


def test_a_long_run_of_moves_is_held_back_and_not_cut_off(own_server):
    # The ping and its answer fall due three times over while the moves wait their turn.
    server = own_server(env={"DUCHESS_LIMITS": "on", "TEST_WAITS": '{"socket_ping": 2}'}).start()
    ann = Client.guest(server.url)
    with ann.socket(running_race(ann), ping_interval=None) as socket:
        for seq in range(1, 1201):
            socket.move(seq, move_at(seq))
        socket.until("game", timeout=60, seq=moves.BY_USER.burst + 12 * moves.BY_USER.per_second)
        assert "error" not in {message["type"] for message in socket.seen}
        socket.connection.close_timeout = 0
