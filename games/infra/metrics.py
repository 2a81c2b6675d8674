"""The Prometheus metrics that each worker records."""

from prometheus_client import Counter, Gauge, Histogram

MOVE_SECONDS = Histogram(
    "duchess_move_seconds",
    "From receiving a move to having it on disk.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
MOVES = Counter("duchess_moves", "Moves stored.")
MOVES_REFUSED = Counter("duchess_moves_refused", "Moves refused, by error code.", ["code"])
SOCKETS = Gauge("duchess_sockets", "Open race sockets.", multiprocess_mode="livesum")
EVENT_SOCKETS = Gauge("duchess_event_sockets", "Open event sockets.", multiprocess_mode="livesum")
REQUESTS_SHED = Counter(
    "duchess_requests_shed", "Requests refused as their lane was full.", ["lane"]
)
