"""The API's objects. A newer server may add keys, and an older one lack some."""

from typing import Any, Literal, NotRequired, TypedDict

Variant = Literal["duchess", "demon"]
Undo = Literal["full", "safe", "off"]
Difficulty = Literal["easy", "medium", "hard"]
Scope = Literal["read", "play", "account"]
RaceStatus = Literal["waiting", "countdown", "running", "finished", "cancelled"]
GameStatus = Literal["waiting", "playing", "won", "stopped", "timed_out"]
Event = dict[str, Any]  # a socket message


class User(TypedDict):
    id: str
    name: str
    guest: bool
    bot: bool


class Token(TypedDict):
    id: str
    name: str
    scopes: list[str]
    created_at: str
    token: NotRequired[str]  # only when it is made


class Deal(TypedDict):
    id: str
    variant: Variant
    sealed: bool
    commitment: str
    seed: str | None
    winnable: bool | None
    difficulty: Difficulty | None
    layout: dict[str, Any] | None


class Result(TypedDict):
    user: User
    status: GameStatus
    best: int
    best_ms: int
    place: int | None


class Player(Result):
    ready: bool
    seq: int
    score: int


class _DealKind(TypedDict, total=False):
    variant: Variant
    winnable: bool
    difficulty: Difficulty


class DealOptions(_DealKind, total=False):
    seed: str | int


class GameChoice(TypedDict):
    race: str
    user: str


class Practice(GameChoice):
    seq: int


class SeriesOptions(_DealKind, total=False):
    open_boards: bool
    seats: int
    countdown_s: int
    time_limit_s: int
    grace_s: int
    idle_s: int
    undo: Undo
    public: bool
    play: bool


class RaceOptions(SeriesOptions, DealOptions, total=False):
    deal: str
    practice: Practice
    ghost: GameChoice


class Caveat(TypedDict):
    """What qualifies a result. Show its `label` or `detail` wherever you show the result."""

    code: str
    label: str
    detail: str


class Terms(TypedDict):
    """What a race and its replay both say of it."""

    time_limit_s: int
    grace_s: int
    undo: Undo
    sealed: bool
    rated: bool
    open_boards: bool
    practice: Practice | None
    ghost: NotRequired[GameChoice | None]
    daily: NotRequired[str | None]
    hinted: NotRequired[bool]
    starts_at: str | None
    ended_ms: int | None


class ReplayPlayer(Result):
    moves: list[tuple[str, int]]


class Replay(Terms):
    format: str
    race: str
    variant: Variant
    seed: str
    commitment: str
    players: list[ReplayPlayer]
    signature: dict[str, str]


class RatingChange(TypedDict):
    user: str
    before: int
    after: int


class Race(Terms):
    id: str
    url: str
    status: RaceStatus
    version: int
    host: str
    deal: Deal
    seats: int
    countdown_s: int
    idle_s: int
    public: bool
    quick: bool
    series: str | None
    void: NotRequired[bool]
    removed: NotRequired[list[str]]
    caveats: NotRequired[list[Caveat]]
    is_rematch: NotRequired[bool]
    rematch: str | None
    held_for: list[str]
    wins: dict[str, int]
    earlier_players: NotRequired[list[User]]
    rating_changes: list[RatingChange]
    created_at: str
    expires_at: str | None
    ends_at: str | None
    idle_ends_at: NotRequired[str | None]
    only_bots_left: NotRequired[bool]
    server_time: str
    players: list[Player]
    replay: NotRequired[Replay]  # from `finished_races(replays=True)`


class Board(TypedDict):
    base: str | None
    reserve: list[list[str | None]]
    tableau: list[list[str]]
    foundations: list[list[str]]
    waste: list[str]
    waste_count: int
    stock_count: int
    redeals_left: int | None


class Game(TypedDict):
    seq: int
    status: GameStatus
    legal: list[str]
    sweep: list[str]
    can_undo: bool
    can_restart: bool
    board: Board


class Verdict(TypedDict):
    verified: bool
    legal: bool
    signature: Literal["good", "bad", "unknown_key", "none"]
    problems: list[dict[str, Any]]
    caveats: NotRequired[list[Caveat]]


class TurningPoint(TypedDict):
    user: User
    winnable_until: int | None
    lost_at: int | None
    ended_winnable: bool | None


class Analysis(TypedDict):
    seed: str
    winnable: bool | None
    line: list[str] | None
    bases: dict[str, Literal["win", "loss", "unknown"]]
    base_cards: dict[str, str]
    blind_wins: dict[str, float]
    blind_win_rate: float
    players: list[TurningPoint]


class Hint(TypedDict):
    seq: int
    winnable: bool | None
    move: str | None


class Ranking(TypedDict):
    place: int
    user: User
    rating: int
    races: int
    provisional: bool


class RatingStep(TypedDict):
    race: str
    at: str
    before: int
    after: int


class BestTime(TypedDict):
    race: str
    variant: Variant
    at: str
    best_ms: int


class Profile(TypedDict):
    user: User
    created_at: str
    banned: bool
    ranking: Ranking | None
    streak: int
    races: int
    cleared: int
    best_times: list[BestTime]


class Opponent(TypedDict):
    user: User
    wins: int
    losses: int
    ties: int


class Ghost(Result):
    race: str
    practice: bool
    caveats: NotRequired[list[Caveat]]


class GhostRun(Ghost):
    ended_ms: int
    progress: list[tuple[int, int]]


class DailyResult(Result):
    race: str
    share: NotRequired[str | None]  # only in your own


class Daily(TypedDict):
    day: str
    ends_at: str
    sealed: bool
    players: int
    streak: int
    mine: DailyResult | None
    unfinished: NotRequired[str | None]
    results: list[DailyResult]  # the first page
    next: str | None


class Round(TypedDict):
    race: str
    number: int
    status: RaceStatus
    void: bool


class RoundResult(TypedDict):
    place: int
    points: int
    best: int


class Standing(TypedDict):
    place: int
    user: User
    playing: bool
    points: int
    cards: int
    results: dict[str, RoundResult]  # by race id


class Series(TypedDict):
    id: str
    url: str
    name: str
    host: str
    status: Literal["running", "finished", "stopped"]
    rounds: int
    end_early: bool
    seats: int
    created_at: str
    races: list[str]
    schedule: list[Round]
    standings: list[Standing]
    asking: list[User]
    removed: list[User]
