"""How long the server waits for things, in seconds. Tests shorten these through `WAITS`."""

from typing import NamedTuple


class Waits(NamedTuple):
    database_lock: float = 5
    redis_answer: float = 5
    request_head: float = 10  # from connecting, or the last response, to the end of the headers
    request_body: float = 10  # for the body after that; a replay gets six times as long
    stalled_reader: float = 20  # until a client that reads nothing more is dropped
    socket_ping: float = 20  # between pings, and also the timeout for each pong
    socket_repair: float = 3  # between searches for sockets that missed an event
    access_recheck: float = 8  # between searches for sockets whose sign-in has ended
    job_poll: float = 0.5  # between polls for bots' games and expiring readiness
    lost_event_sweep: float = 10  # between polls for work whose event or message was lost
    readiness_grace: float = 5  # for a reload, before a player who has gone stops being ready
    heartbeat: float = 1  # between a worker's writes to the race clock
    outage_after: float = 3  # with no worker's heartbeat for this long, the race clock stops
    bot_lease: float = 8  # until another worker takes over a dead worker's bots
    idle_helper: float = 15  # until a helper process with no work is stopped
    idle_helper_after_player: float = 300  # the same after a hint, a puzzle or a bot's game
