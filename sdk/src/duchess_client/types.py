"""The API's objects. A newer server may add keys, and an older one lack some.

Made from the schemas by `make contracts`. Change the shapes under api/, not this file.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class App(TypedDict):
    client_id: str
    """
    It is no secret, and an app has none.
    """
    name: str
    redirect_uris: list[str]
    created_at: str


class AppList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[App]


class BestTime(TypedDict):
    race: str
    variant: Literal["duchess", "demon"]
    at: str
    best_ms: int


class Board(TypedDict):
    base: str | None
    """
    A rank. Null until it is chosen.
    """
    reserve: list[list[str | None]]
    """
    Four fans; in Demon one pile, with null for each hidden card.
    """
    tableau: list[list[str]]
    """
    Each pile bottom card first.
    """
    foundations: list[list[str]]
    """
    Four piles, in the order that they were started.
    """
    waste: list[str]
    """
    The top three at most, top last.
    """
    waste_count: int
    stock_count: int
    redeals_left: int | None
    """
    Null in Demon, which has no limit.
    """


class Boards(TypedDict):
    boards: list[Board]
    """
    At the deal, and after each move.
    """


class BundleMatch(TypedDict):
    round: int
    position: int
    players: list[str]
    races: list[str]
    winner: str | None
    walkover: bool


class BundleRound(TypedDict):
    race: str
    absent: int
    """
    How many were left out because they were not ready.
    """


class BundleRow(TypedDict):
    place: int
    user: str
    """
    The id of one of `players`.
    """
    points: int


class Caveat(TypedDict):
    code: Literal[
        "void",
        "copied_moves",
        "hints",
        "ghost",
        "interrupted",
        "restored",
        "open_deal",
        "open_boards",
    ]
    label: str
    """
    A few words to show beside it.
    """
    detail: str
    """
    The same in a sentence.
    """


class ClearCount(TypedDict):
    games: int
    cleared: int


class Club(TypedDict):
    id: str
    url: str
    """
    The club's page.
    """
    name: str
    time_zone: str
    listed: bool
    owner: str
    """
    The id of the organiser who can hand it over.
    """
    announcement: str
    members: int
    created_at: str
    role: NotRequired[Literal["organiser", "member"] | None]
    """
    Yours.
    """
    invite: NotRequired[str | None]
    """
    Only organisers see it.
    """
    invite_url: NotRequired[str | None]
    """
    The link to send.
    """


class ClubList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Club]


class ExcusedMove(TypedDict):
    seq: int
    """
    The move's number.
    """
    before: int
    """
    The chance of winning, in %.
    """
    after: int
    reason: Literal["hint", "copied"]
    """
    A hint named it, or a practice game copied it from another game.
    """


class ExportedEntry(TypedDict):
    tournament: str
    status: Literal["playing", "paused", "left", "removed"]
    seed: int | None
    points: int


class ExportedMembership(TypedDict):
    id: str
    name: str
    role: Literal["organiser", "member", "removed"]
    joined_at: str
    announcement: str
    """
    If you wrote the one that is pinned.
    """


class Fault(TypedDict):
    code: str
    player: int | None
    """
    Counted from 0.
    """
    seq: int | None
    detail: str


class FirstTry(TypedDict):
    puzzle: str
    solved: bool


class Game(TypedDict):
    seq: int
    """
    The number of moves accepted. Your next is one more.
    """
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    legal: list[str]
    """
    Board moves: not undo, restart or stop.
    """
    sweep: list[str]
    """
    Foundation moves that can go in a row.
    """
    can_undo: bool
    can_restart: bool
    board: Board


class GhostSource(TypedDict):
    race: str
    user: str


class HabitCost(TypedDict):
    habit: Literal["base", "fans", "spaces", "redeal"]
    games: int
    """
    How many of the studied games it cost points in.
    """
    points_per_game: float


class Hint(TypedDict):
    seq: int
    """
    The `seq` of the Game that the hint is for.
    """
    winnable: bool | None
    """
    Null: not sure.
    """
    move: str | None
    """
    Null unless a win was found.
    """


class History(TypedDict):
    moves: list[str]
    games: list[Game]
    """
    At the deal, and after each move.
    """


class IssuedToken(TypedDict):
    id: str
    name: str
    scopes: list[Literal["read", "play", "account", "overlay"]]
    created_at: str
    token: str
    """
    The secret. It is shown once.
    """


class KeySet(TypedDict):
    keys: list[dict[str, str]]
    """
    Ed25519 JWKs.
    """


class Layout(TypedDict):
    reserve: list[list[str]]
    """
    Each pile bottom card first.
    """
    tableau: list[list[str]]
    """
    Each pile bottom card first.
    """
    stock: list[str]
    """
    First drawn first.
    """
    foundation: NotRequired[list[str]]
    """
    Demon's base card.
    """


class ListedUser(TypedDict):
    id: str
    name: str
    """
    Text in any script. Escape it wherever you show it.
    """
    guest: bool
    bot: bool
    """
    Label a bot wherever you show its name.
    """
    online: bool
    """
    Whether they have an event socket open, and let it show.
    """
    takes_challenges: bool


class Match(TypedDict):
    round: int
    """
    From 1. In an arena, it counts the times that it has paired.
    """
    position: int
    """
    From 1, from the top of the bracket.
    """
    players: list[str]
    """
    User ids. A bye has one.
    """
    races: list[str]
    """
    The last may be waiting or under way.
    """
    wins: list[int]
    """
    The races won by each of `players`.
    """
    winner: str | None
    outcome: Literal["played", "bye", "walkover", "missed"] | None


class Mistake(TypedDict):
    seq: int
    """
    The move's number.
    """
    before: int
    """
    The chance of winning, in %.
    """
    after: int
    move: str
    better: str
    """
    The move that would have kept the chance at `before`.
    """
    options: dict[str, int]
    """
    The chance after each legal move.
    """


class Night(TypedDict):
    number: int
    scheduled_at: str
    """
    When its first round starts. It opens 15 min before.
    """
    status: Literal["scheduled", "open", "finished", "unattended", "cancelled"]
    series: str | None
    """
    The id of its series, once it has opened.
    """


class NightResult(TypedDict):
    number: int
    points: int
    """
    Their points in that night's series.
    """
    counts: bool
    """
    Whether it is among their best.
    """


class NoticeAction(TypedDict):
    label: str
    route: str
    """
    Under `/api/v1`. To act, POST `body` to it.
    """
    body: dict[str, str]
    opens_page: bool
    """
    Whether the notice's page is the place to be afterwards.
    """


class OpenBoard(TypedDict):
    user: str
    """
    A player's id.
    """
    seq: int
    board: Board


class OwnMistake(TypedDict):
    puzzle: str
    race: str
    due_at: str | None
    """
    Null once you have got it right.
    """


class Pairing(TypedDict):
    race: str | None
    """
    Your race's id. Null while you have none.
    """
    sits_out_s: NotRequired[int]
    """
    After you call off or miss a match: until you are paired again.
    """


class Par(TypedDict):
    level: int
    """
    The house bot's.
    """
    status: Literal["won", "stopped"]
    best: int
    best_ms: int
    """
    At the bot's average pace.
    """


class PracticeSource(TypedDict):
    race: str
    user: str
    seq: int


class Preferences(TypedDict):
    takes_challenges: bool
    appears_offline: bool
    language: str | None
    """
    If null, `Accept-Language` chooses.
    """


class ProgressWeek(TypedDict):
    games: int
    cleared: int
    start: str
    """
    A Monday, by UTC.
    """
    median_ms: int | None
    """
    Of timed wins at Duchess on sealed deals.
    """
    points_per_game: float | None
    """
    The points of win chance that mistakes cost, in studied games.
    """
    by_difficulty: dict[str, ClearCount]
    """
    Of the studied games.
    """


class Puzzle(TypedDict):
    id: str
    url: str
    """
    The puzzle's page.
    """
    rating: int
    is_own_mistake: bool
    """
    Whether it is from one of your games.
    """
    board: Board
    stock: list[str]
    """
    The whole stock, the first to be drawn first.
    """
    waste: list[str]
    """
    The whole waste, top last.
    """
    legal: list[str]
    """
    The board moves.
    """


class PuzzleFailure(TypedDict):
    lost_at: int
    """
    The first of your moves after which a loss is proved.
    """
    better: str | None
    """
    A move that wins in its place, if proved.
    """
    dead_end: list[str]
    """
    Your moves up to that one, and then the obvious ones until none is left.
    """
    buried: list[str]
    """
    The cards that the foundations need at that dead end.
    """


class PuzzleHistory(TypedDict):
    rating: int | None
    first_tries: list[FirstTry]
    own_mistakes: list[OwnMistake]


class RatingChange(TypedDict):
    user: str
    """
    A player's id.
    """
    before: int
    after: int


class RatingStep(TypedDict):
    race: str
    at: str
    before: int
    after: int


class RecoveryCodes(TypedDict):
    codes: list[str]
    """
    Each works once. They are shown once.
    """


class Report(TypedDict):
    id: str
    user: str
    """
    The id of who was reported.
    """
    reason: Literal["cheating", "name", "other"]
    race: str | None
    note: str
    created_at: str


class Round(TypedDict):
    race: str
    number: int
    """
    From 1. A void round's number is used again.
    """
    status: Literal["waiting", "countdown", "running", "finished", "cancelled"]
    void: bool


class RoundResult(TypedDict):
    place: int
    points: int
    """
    One for each player who finished behind, or was absent.
    """
    best: int


class Rung(TypedDict):
    level: int
    rating: int
    """
    The house bot's, which never changes.
    """
    races: int
    wins: int


class SeasonSummary(TypedDict):
    id: str
    url: str
    name: str
    club: str
    status: Literal["running", "finished"]
    """
    Finished once no night is to come.
    """
    rounds: int
    best_of: int | None
    break_s: int | None
    final: str | None
    """
    The id of its knockout.
    """
    final_size: int | None
    nights: list[Night]


class SeriesName(TypedDict):
    id: str
    name: str


class SeriesNight(TypedDict):
    club: str
    season: str
    number: int


class Signature(TypedDict):
    kid: str
    """
    The id of a key at `/api/v1/keys`.
    """
    ed25519: str
    """
    Base64url, over the RFC 8785 form of the rest of the replay.
    """


class Study(TypedDict):
    race: str
    difficulty: str
    points: dict[str, int]
    """
    What its mistakes cost, by habit.
    """


class Swing(TypedDict):
    seq: int
    """
    The move's number.
    """
    before: int
    """
    The chance of winning, in %.
    """
    after: int


class Token(TypedDict):
    id: str
    name: str
    scopes: list[Literal["read", "play", "account", "overlay"]]
    created_at: str
    token: NotRequired[str]
    """
    The secret. It is shown once.
    """


class TokenList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Token]


class TournamentSummary(TypedDict):
    id: str
    url: str
    """
    The tournament's page: the link to send.
    """
    name: str
    format: Literal["knockout", "arena"]
    status: Literal["waiting", "running", "finished", "cancelled"]
    host: str | None
    """
    A user's id, or null for the site's own arena.
    """
    club: str | None
    public: bool
    bots: bool
    """
    Whether it is for declared bots alone.
    """
    admission: Literal["open", "invited", "qualified"]
    """
    Whether anyone may join, its host names the entrants, or a season's table does.
    """
    best_of: int
    minutes: int | None
    ready_s: int
    created_at: str
    scheduled_at: str | None
    started_at: str | None
    ends_at: str | None
    """
    When an arena stops pairing.
    """
    finished_at: str | None


class User(TypedDict):
    id: str
    name: str
    """
    Text in any script. Escape it wherever you show it.
    """
    guest: bool
    bot: bool
    """
    Label a bot wherever you show its name.
    """


class UserList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[User]


class Verdict(TypedDict):
    verified: bool
    """
    Legal, with a good signature.
    """
    legal: bool
    """
    The results follow from the moves, on the committed deal.
    """
    signature: Literal["good", "bad", "unknown_key", "none"]
    problems: list[Fault]
    caveats: list[Caveat]
    """
    What qualifies the result. Show them wherever you show it.
    """


class Result(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    Null until the race finishes.
    """


class Terms(TypedDict):
    hinted: NotRequired[bool]
    """
    Present if its one player took a hint.
    """
    interrupted: NotRequired[bool]
    """
    Present if the site was down while it was under way.
    """
    restored: NotRequired[bool]
    """
    Present if a backup's deal may have been revealed before it.
    """
    open_boards: NotRequired[bool]
    """
    Spectators could see the cards.
    """
    time_limit_s: int
    grace_s: int
    undo: Literal["full", "safe", "off"]
    sealed: bool
    """
    Whether the deal was sealed when the race was made.
    """
    rated: bool
    starts_at: str | None
    ended_ms: int | None
    """
    From the start. Null until the finish.
    """
    daily: NotRequired[str | None]
    """
    If it is on a daily deal.
    """
    ghost: NotRequired[GhostSource | None]
    """
    The game that it is against.
    """
    practice: NotRequired[PracticeSource | None]
    """
    Where its first moves are from.
    """


Variant: TypeAlias = Literal["duchess", "demon"]


Difficulty: TypeAlias = Literal["easy", "medium", "hard"]


Undo: TypeAlias = Literal["full", "safe", "off"]


Scope: TypeAlias = Literal["read", "play", "account", "overlay"]


RaceStatus: TypeAlias = Literal["waiting", "countdown", "running", "finished", "cancelled"]


GameStatus: TypeAlias = Literal["waiting", "playing", "won", "stopped", "timed_out"]


class GameChoice(TypedDict):
    race: str
    """
    A finished race's id.
    """
    user: str
    """
    The id of one of its players.
    """


class Practice(TypedDict):
    race: str
    """
    A finished race's id.
    """
    user: str
    """
    The id of one of its players.
    """
    seq: int
    """
    How many of their moves to copy, at time 0.
    """


class DealOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    seed: NotRequired[str | int | None]
    """
    Without one, the deal is sealed.
    """
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """


class RaceOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    seed: NotRequired[str | int | None]
    """
    Without one, the deal is sealed.
    """
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """
    open_boards: NotRequired[bool]
    """
    Show spectators the cards. Such a race is never rated.
    """
    play: NotRequired[bool]
    """
    Whether the host takes a seat.
    """
    seats: NotRequired[int]
    """
    One seat is a solo game.
    """
    countdown_s: NotRequired[int]
    """
    From everyone being ready to the start.
    """
    time_limit_s: NotRequired[int]
    """
    From the start to the deadline.
    """
    grace_s: NotRequired[int]
    """
    The time left to others after the first win.
    """
    idle_s: NotRequired[int]
    """
    Once a person's game has ended, the race finishes if nobody moves for this long.
    """
    undo: NotRequired[Literal["full", "safe", "off"]]
    public: NotRequired[bool]
    """
    Whether it is listed, or reached by link only.
    """
    scheduled_at: NotRequired[str | None]
    """
    Within 90 days, with a zone. The countdown begins then, with whoever is ready.
    """
    deal: NotRequired[str | None]
    """
    An id, in place of variant and seed.
    """
    ghost: NotRequired[GameChoice | None]
    """
    Makes it a solo race against that game, by default under the same `undo` and `time_limit_s`.
    """
    practice: NotRequired[Practice | None]
    """
    Makes it a solo race on that deal.
    """


class SeriesOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """
    open_boards: NotRequired[bool]
    """
    Show spectators the cards. Such a race is never rated.
    """
    play: NotRequired[bool]
    """
    Whether the host takes a seat.
    """
    seats: NotRequired[int]
    """
    One seat is a solo game.
    """
    countdown_s: NotRequired[int]
    """
    From everyone being ready to the start.
    """
    time_limit_s: NotRequired[int]
    """
    From the start to the deadline.
    """
    grace_s: NotRequired[int]
    """
    The time left to others after the first win.
    """
    idle_s: NotRequired[int]
    """
    Once a person's game has ended, the race finishes if nobody moves for this long.
    """
    undo: NotRequired[Literal["full", "safe", "off"]]
    public: NotRequired[bool]
    """
    Whether it is listed, or reached by link only.
    """
    scheduled_at: NotRequired[str | None]
    """
    Within 90 days, with a zone. The countdown begins then, with whoever is ready.
    """


class SeasonOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """
    open_boards: NotRequired[bool]
    """
    Show spectators the cards. Such a race is never rated.
    """
    seats: NotRequired[int]
    """
    How many can play in one night.
    """
    countdown_s: NotRequired[int]
    """
    From everyone being ready to the start.
    """
    time_limit_s: NotRequired[int]
    """
    From the start to the deadline.
    """
    grace_s: NotRequired[int]
    """
    The time left after the first win, within the limit.
    """
    idle_s: NotRequired[int]
    """
    Once a game has ended, how long it waits for a move.
    """
    undo: NotRequired[Literal["full", "safe", "off"]]
    name: NotRequired[str | None]
    """
    Up to 60 characters.
    """
    every_weeks: NotRequired[int]
    best_of: NotRequired[int | None]
    """
    How many of each member's nights count. If null, all do.
    """
    break_s: NotRequired[int | None]
    """
    The next round starts after this long, or once all are ready. If null, an organiser starts it.
    """
    final_size: NotRequired[int | None]
    """
    Plan a knockout for this many from the top of the table, after the last night.
    """
    final_best_of: NotRequired[int]
    """
    1, 3 or 5: the races of each match in the final.
    """


class TournamentOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """
    open_boards: NotRequired[bool]
    """
    Show spectators the cards. Such a race is never rated.
    """
    countdown_s: NotRequired[int]
    """
    From everyone being ready to the start.
    """
    time_limit_s: NotRequired[int]
    """
    From the start to the deadline.
    """
    grace_s: NotRequired[int]
    """
    The time left to others after the first win.
    """
    idle_s: NotRequired[int]
    """
    Once a person's game has ended, the race finishes if nobody moves for this long.
    """
    undo: NotRequired[Literal["full", "safe", "off"]]
    public: NotRequired[bool]
    """
    Whether it is listed. A club's follows the club.
    """
    name: NotRequired[str | None]
    """
    Up to 60 characters.
    """
    club: NotRequired[str | None]
    """
    The id of a club that you organise.
    """
    bots: NotRequired[bool]
    """
    Whether an arena is for declared bots alone.
    """
    scheduled_at: NotRequired[str | None]
    """
    Its start, with a zone, within 366 days.
    """
    ready_s: NotRequired[int]
    """
    How long to be ready for a race: by default 180 in a knockout, 30 in an arena.
    """
    best_of: NotRequired[int]
    """
    1, 3 or 5: the races of a knockout's match.
    """
    entrants: NotRequired[list[str] | None]
    """
    A knockout's user ids, best seed first. Nobody else can then join.
    """
    season: NotRequired[str | None]
    """
    Take a knockout's entrants from this table.
    """
    top: NotRequired[int]
    """
    How many, with `season`.
    """
    minutes: NotRequired[int | None]
    """
    An arena's length.
    """


class ContestOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """
    open_boards: NotRequired[bool]
    """
    Show spectators the cards. Such a race is never rated.
    """
    play: NotRequired[bool]
    """
    Keep one of the seats for yourself.
    """
    seats: NotRequired[int]
    """
    One seat is a solo game.
    """
    countdown_s: NotRequired[int]
    """
    From everyone being ready to the start.
    """
    time_limit_s: NotRequired[int]
    """
    From the start to the deadline.
    """
    grace_s: NotRequired[int]
    """
    The time left to others after the first win.
    """
    idle_s: NotRequired[int]
    """
    Once a person's game has ended, the race finishes if nobody moves for this long.
    """
    undo: NotRequired[Literal["full", "safe", "off"]]
    public: NotRequired[bool]
    """
    Whether it is listed, or reached by link only.
    """


class ChallengeOptions(TypedDict):
    variant: NotRequired[Literal["duchess", "demon"]]
    seed: NotRequired[str | int | None]
    """
    Without one, the deal is sealed.
    """
    winnable: NotRequired[bool]
    """
    Ask for a sealed deal that the solver has won.
    """
    difficulty: NotRequired[Literal["easy", "medium", "hard"] | None]
    """
    Implies `winnable`.
    """
    open_boards: NotRequired[bool]
    """
    Show spectators the cards. Such a race is never rated.
    """
    countdown_s: NotRequired[int]
    """
    From everyone being ready to the start.
    """
    time_limit_s: NotRequired[int]
    """
    From the start to the deadline.
    """
    grace_s: NotRequired[int]
    """
    The time left to others after the first win.
    """
    idle_s: NotRequired[int]
    """
    Once a person's game has ended, the race finishes if nobody moves for this long.
    """
    undo: NotRequired[Literal["full", "safe", "off"]]
    """
    `full`, or if rated `safe`.
    """
    public: NotRequired[bool]
    """
    Whether it is listed, or reached by link only.
    """


class AllowedApp(TypedDict):
    client_id: str
    name: str
    owner: User
    scopes: list[Literal["read", "play"]]
    allowed_at: str
    """
    The latest time.
    """


class AllowedAppList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[AllowedApp]


class BundleNight(TypedDict):
    number: int
    removed: list[str]
    """
    Those who were taken off its standings.
    """
    rounds: list[BundleRound]
    """
    Without the void ones.
    """


class BundleRecord(TypedDict):
    kind: Literal["season", "knockout", "arena"]
    id: str
    name: str
    status: str
    best_of: int | None
    players: list[User]
    """
    A knockout's are in order of seed.
    """
    excluded: list[str]
    """
    Those who are left off the table.
    """
    matches: NotRequired[list[BundleMatch]]
    standings: list[BundleRow]


Challenge = TypedDict(
    "Challenge",
    {
        "from": User,
        "countdown_s": int,
        "time_limit_s": int,
        "grace_s": int,
        "idle_s": int,
        "undo": Literal["full", "safe", "off"],
        "public": bool,
        "open_boards": bool,
        "id": str,
        "url": str,
        "to": User,
        "status": Literal["open", "accepted", "declined", "withdrawn", "expired"],
        "rated": bool,
        "race": str | None,
        "created_at": str,
        "expires_at": str,
        "variant": Literal["duchess", "demon"],
        "seed": str | None,
        "winnable": bool,
        "difficulty": Literal["easy", "medium", "hard"] | None,
    },
)


class ChallengeList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Challenge]


class DailyResult(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    In the table. Null if not listed there.
    """
    race: str
    held: NotRequired[Literal["pace", "moderator"] | None]
    """
    Once the race has finished: why this result is out of ratings and tables.
    """
    share: NotRequired[str | None]
    """
    Once finished: text that gives away no card.
    """


class DailyReview(TypedDict):
    chances: list[tuple[int, int]]
    """
    Each a `seq`, and a strong player's chance of winning from then on, in %. It goes by the cards that the player had turned.
    """
    mistakes: list[Mistake]
    """
    Up to three that cost 10 points or more, the costliest first.
    """
    worst_luck: Swing | None
    """
    The move whose newly turned card cost most, if 10 or more.
    """
    excused: list[ExcusedMove]
    """
    Moves that cost 10 points or more but were not the player's own choice, the costliest first.
    """
    went_back_at: int | None
    """
    The undo or restart that left the attempt that set the score, which is the one reviewed. Null if the game ended in that attempt.
    """
    unreviewed: list[tuple[int, int]]
    """
    The first and last `seq` of each run of moves that `chances` says nothing of: those taken back, and those of other attempts.
    """
    moves: list[str]
    boards: list[Board]
    """
    As you saw them: at the deal, and after each move.
    """


class Deal(TypedDict):
    id: str
    variant: Literal["duchess", "demon"]
    sealed: bool
    commitment: str
    """
    The hex SHA-256 of `duchess-race/1:VARIANT:SEED`.
    """
    seed: str | None
    """
    Null while sealed, and in a race until it starts.
    """
    winnable: bool | None
    """
    True if it was asked to be, else null.
    """
    difficulty: Literal["easy", "medium", "hard"] | None
    """
    If one was asked for.
    """
    layout: Layout | None


class Directory(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[ListedUser]


Entry = TypedDict(
    "Entry",
    {
        "user": User,
        "status": Literal["waiting", "playing", "won", "stopped", "timed_out"],
        "best": int,
        "best_ms": int,
        "place": int | None,
        "held": Literal["pace", "moderator"] | None,
        "ready": bool,
        "seq": int,
        "score": int,
        "cards_out": int,
        "reserve_left": int,
        "race": str,
        "pass": int,
    },
)


class Ghost(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    Null until the race finishes.
    """
    race: str
    """
    The id of the race that it was played in.
    """
    practice: bool
    """
    Whether its first moves were copied, at time 0.
    """
    caveats: list[Caveat]
    """
    What qualifies the result. Show them wherever you show it.
    """


class GhostList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Ghost]


class GhostRun(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    Null until the race finishes.
    """
    race: str
    """
    The id of the race that it was played in.
    """
    practice: bool
    """
    Whether its first moves were copied, at time 0.
    """
    caveats: list[Caveat]
    """
    What qualifies the result. Show them wherever you show it.
    """
    ended_ms: int
    """
    When its game ended.
    """
    progress: list[tuple[int, int]]
    """
    Each a time in ms, and the score from then on.
    """
    counts: list[list[int]]
    """
    Each a time in ms, and `cards_out`, `reserve_left` and `pass` from then on.
    """


class Ladder(TypedDict):
    rating: int | None
    """
    Your practice rating, once you have raced.
    """
    provisional: bool
    next: int | None
    """
    The level to beat next, or null at the top.
    """
    rungs: list[Rung]


class Member(TypedDict):
    user: User
    role: Literal["organiser", "member", "removed"]
    joined_at: str
    has_code: bool
    """
    Whether an organiser made them, and can renew their code.
    """


class MemberCode(TypedDict):
    user: User
    code: str
    """
    It signs them in until it is renewed. It is shown once.
    """


class MemberList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Member]


class Notice(TypedDict):
    id: str
    kind: Literal[
        "ban",
        "challenge_declined",
        "challenge_missed",
        "challenge_unanswered",
        "challenge_withdrawn",
        "cheating_ban",
        "club_announcement",
        "club_codes_ended",
        "club_member",
        "club_organiser",
        "club_owner",
        "club_removed",
        "contest_finished",
        "contest_placed",
        "contest_postponed",
        "contest_seat_freed",
        "dismissal",
        "hide_lobby",
        "hold",
        "lift_ban",
        "name_marked",
        "night_cancelled",
        "night_moved",
        "night_open",
        "race_cancelled",
        "race_finished",
        "race_missed",
        "race_paused",
        "race_postponed",
        "race_ready",
        "race_removed",
        "race_rescheduled",
        "race_unrated",
        "race_unscheduled",
        "refund",
        "release",
        "rename",
        "retitle",
        "season_planned",
        "season_stopped",
        "series_admitted",
        "series_asking",
        "series_finished",
        "series_refused",
        "series_removed",
        "series_stopped",
        "series_void",
        "series_void_for_good",
        "tournament_absent",
        "tournament_cancelled",
        "tournament_finished",
        "tournament_no_seat",
        "tournament_paused",
        "tournament_rescheduled",
        "tournament_seat",
        "tournament_unscheduled",
        "tournament_walkover",
        "warning",
    ]
    message: str
    """
    What has happened, to show to the user.
    """
    at: str | None
    """
    The time that it gives, to show beside it.
    """
    race: str | None
    path: str | None
    """
    The path of the page that the notice leads to.
    """
    label: str
    """
    For a link to that page.
    """
    actions: list[NoticeAction]
    """
    What it asks the user to decide.
    """
    shown_by: list[str]
    """
    The ids of things whose own pages say the same.
    """
    read: bool
    created_at: str


class NoticeList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Notice]


class Opponent(TypedDict):
    user: User
    wins: int
    """
    Races finished ahead of this opponent.
    """
    losses: int
    ties: int


class OpponentList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Opponent]


class OwnDailyResult(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    In the table. Null if not listed there.
    """
    race: str
    held: Literal["pace", "moderator"] | None
    """
    Once the race has finished: why this result is out of ratings and tables.
    """
    share: str | None
    """
    Once finished: text that gives away no card.
    """


class OwnEntry(TypedDict):
    tournament: str
    status: Literal["waiting", "running", "finished", "cancelled"]
    """
    The tournament's.
    """
    state: Literal["none", "waiting", "paired", "paused", "out", "left", "removed"]
    race: str | None
    """
    Your race that is waiting or under way.
    """
    ready_by: str | None
    """
    While that race is waiting.
    """
    opponent: User | None
    match: Match | None
    """
    Your latest in a knockout.
    """
    place: int | None
    points: int
    streak: int
    may_manage: bool
    """
    Whether you have its host's powers.
    """


Player = TypedDict(
    "Player",
    {
        "user": User,
        "status": Literal["waiting", "playing", "won", "stopped", "timed_out"],
        "best": int,
        "best_ms": int,
        "place": int | None,
        "held": Literal["pace", "moderator"] | None,
        "ready": bool,
        "seq": int,
        "score": int,
        "cards_out": int,
        "reserve_left": int,
        "pass": int,
    },
)


class PlayerProgress(TypedDict):
    weeks: list[ProgressWeek]
    """
    The last 26 in which you played, or all in an export. Oldest first.
    """
    bests: list[BestTime]
    """
    As on your profile.
    """
    ladder: Ladder
    puzzle_rating: int | None
    habits: list[HabitCost]
    """
    The costliest first. Empty below 10 studied games.
    """
    games_studied: int
    """
    How many games `habits` is from: 30 at most.
    """
    games_to_study: int
    """
    How many are waiting for the solver.
    """


class PuzzleAttempt(TypedDict):
    status: Literal["open", "solved", "failed"]
    """
    `solved` once the obvious moves win from there, and `failed` once no move can.
    """
    line: list[str] | None
    """
    Unless open: a whole win from the puzzle's position.
    """
    failure: PuzzleFailure | None
    rating: int
    """
    Your puzzle rating.
    """
    rating_change: int | None
    """
    Null unless a first try ended.
    """
    board: Board
    """
    After your moves.
    """
    legal: list[str]
    """
    The board moves from there.
    """


class Ranking(TypedDict):
    place: int
    user: User
    rating: int
    races: int
    """
    Those that have counted.
    """
    provisional: bool
    """
    Until 10 races have counted.
    """
    house_level: int | None
    """
    A house bot's. Its rating is fixed.
    """


class RatingHistory(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[RatingStep]


class ReplayPlayer(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    Null until the race finishes.
    """
    moves: list[tuple[str, int]]
    """
    Each a move and its time in ms.
    """
    race: NotRequired[str]
    """
    In a contest: the id of this game's own race.
    """
    starts_at: NotRequired[str]
    """
    In a contest: when this game began.
    """


class Review(TypedDict):
    chances: list[tuple[int, int]]
    """
    Each a `seq`, and a strong player's chance of winning from then on, in %. It goes by the cards that the player had turned.
    """
    mistakes: list[Mistake]
    """
    Up to three that cost 10 points or more, the costliest first.
    """
    worst_luck: Swing | None
    """
    The move whose newly turned card cost most, if 10 or more.
    """
    excused: list[ExcusedMove]
    """
    Moves that cost 10 points or more but were not the player's own choice, the costliest first.
    """
    went_back_at: int | None
    """
    The undo or restart that left the attempt that set the score, which is the one reviewed. Null if the game ended in that attempt.
    """
    unreviewed: list[tuple[int, int]]
    """
    The first and last `seq` of each run of moves that `chances` says nothing of: those taken back, and those of other attempts.
    """


class Run(TypedDict):
    user: User
    status: Literal["waiting", "playing", "won", "stopped", "timed_out"]
    best: int
    """
    The most cards that have been on the foundations.
    """
    best_ms: int
    """
    When `best` was first reached, from the start.
    """
    place: int | None
    """
    Null until the race finishes.
    """
    ended_ms: int
    """
    When its game ended.
    """
    progress: list[tuple[int, int]]
    """
    Each a time in ms, and the score from then on.
    """
    counts: list[list[int]]
    """
    Each a time in ms, and `cards_out`, `reserve_left` and `pass` from then on.
    """
    race: str


class RunList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Run]


class SeasonList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[SeasonSummary]


class SeasonStanding(TypedDict):
    place: int
    """
    By points, then by cards.
    """
    previous_place: int | None
    """
    Before the latest night.
    """
    user: User
    points: int
    cards: int
    nights: list[NightResult]


class SignIn(TypedDict):
    user: User
    token: str
    """
    A bearer token. It is shown once.
    """


class Standing(TypedDict):
    place: int
    """
    By points, then by cards.
    """
    user: User
    playing: bool
    """
    False once they have left.
    """
    points: int
    cards: int
    """
    The sum of `best` over the rounds.
    """
    results: dict[str, RoundResult]
    """
    By race id, for the rounds that count.
    """


class TournamentList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[TournamentSummary]


class TournamentStanding(TypedDict):
    place: int
    """
    By points, then by cards.
    """
    user: User
    points: int
    """
    In a knockout, one for each round survived.
    """
    cards: int
    """
    In an arena, the sum of `best` over their races.
    """
    streak: int
    """
    In an arena, their wins in a row.
    """
    paused: bool


class TurningPoint(TypedDict):
    chances: list[tuple[int, int]]
    """
    Each a `seq`, and a strong player's chance of winning from then on, in %. It goes by the cards that the player had turned.
    """
    mistakes: list[Mistake]
    """
    Up to three that cost 10 points or more, the costliest first.
    """
    worst_luck: Swing | None
    """
    The move whose newly turned card cost most, if 10 or more.
    """
    excused: list[ExcusedMove]
    """
    Moves that cost 10 points or more but were not the player's own choice, the costliest first.
    """
    went_back_at: int | None
    """
    The undo or restart that left the attempt that set the score, which is the one reviewed. Null if the game ended in that attempt.
    """
    unreviewed: list[tuple[int, int]]
    """
    The first and last `seq` of each run of moves that `chances` says nothing of: those taken back, and those of other attempts.
    """
    user: User
    winnable_until: int | None
    """
    The last standing move after which a win is proved; 0 for the deal.
    """
    lost_at: int | None
    """
    The first after which a loss is proved.
    """
    ended_winnable: bool | None
    """
    Whether the last reviewed position can be won, or null if unknown.
    """
    losing_move: int | None
    """
    `lost_at`, if a win is proved just before it.
    """
    winning_move: str | None
    """
    The first move of a win from `winnable_until`.
    """


class Analysis(TypedDict):
    seed: str
    winnable: bool | None
    """
    With the stock in sight. Null: not sure.
    """
    line: list[str] | None
    """
    Moves that win.
    """
    bases: dict[str, Literal["win", "loss", "unknown"]]
    """
    By fan.
    """
    base_cards: dict[str, str]
    blind_wins: dict[str, float]
    """
    By fan: the win rate of a player who cannot see the stock.
    """
    blind_win_rate: float
    """
    The same, with the base chosen at random.
    """
    players: list[TurningPoint]


class CalendarDay(TypedDict):
    day: str
    mine: DailyResult | None
    """
    Your game of that day's deal, with no `place`.
    """
    late: bool
    """
    Whether that game was a late try.
    """


class Contest(TypedDict):
    countdown_s: int
    time_limit_s: int
    grace_s: int
    idle_s: int
    undo: Literal["full", "safe", "off"]
    public: bool
    open_boards: bool
    id: str
    url: str
    """
    The contest's page: the link to send.
    """
    name: str
    host: str
    """
    A user's id.
    """
    status: Literal["open", "finished"]
    seats: int
    held_for: list[str]
    """
    The host's id, while their seat is kept.
    """
    deal: Deal
    created_at: str
    closes_at: str
    finished_at: str | None
    entries: list[Entry]
    """
    In order of entering. Places come with the finish.
    """


class Daily(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    day: str
    ends_at: str
    """
    The last moment to start.
    """
    sealed: bool
    """
    While it is, replays and analyses are `not_finished`.
    """
    par: list[Par] | None
    """
    Null until the bots have played the deal.
    """
    players: int
    """
    How many the table lists.
    """
    streak: int
    """
    Your days in a row, up to today or yesterday.
    """
    mine: OwnDailyResult | None
    unfinished: str | None
    """
    The id of your race of the day before, if it is still running.
    """
    results: list[DailyResult]
    """
    People's accounts only, best first.
    """


class DailyCalendar(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[CalendarDay]


class Leaderboard(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Ranking]


class Pending(TypedDict):
    status: Literal["pending"]
    reviews: list[Review]
    """
    The reviews that are done, in the order of players.
    """


class Profile(TypedDict):
    user: User
    created_at: str
    banned: bool
    ranking: Ranking | None
    """
    Null until a race has counted.
    """
    streak: int
    """
    Daily deals in a row.
    """
    races: int
    """
    Finished races, less practice, void rounds and hinted games.
    """
    cleared: int
    """
    Those in which they played all 52 cards up.
    """
    best_times: list[BestTime]
    """
    The five quickest wins on sealed deals, with private boards.
    """


class Replay(TypedDict):
    hinted: NotRequired[bool]
    """
    Present if its one player took a hint.
    """
    interrupted: NotRequired[bool]
    """
    Present if the site was down while it was under way.
    """
    restored: NotRequired[bool]
    """
    Present if a backup's deal may have been revealed before it.
    """
    open_boards: NotRequired[bool]
    """
    Spectators could see the cards.
    """
    time_limit_s: int
    grace_s: int
    undo: Literal["full", "safe", "off"]
    sealed: bool
    """
    Whether the deal was sealed when the race was made.
    """
    rated: bool
    starts_at: str | None
    ended_ms: int | None
    """
    From the start. Null until the finish.
    """
    format: str
    """
    `duchess-replay/1`
    """
    race: str
    """
    The id of the race, or of the contest.
    """
    contest: NotRequired[str]
    """
    Present if it is of a whole contest.
    """
    variant: Literal["duchess", "demon"]
    seed: str
    commitment: str
    players: list[ReplayPlayer]
    signature: Signature
    daily: NotRequired[str | None]
    """
    If it is on a daily deal.
    """
    ghost: NotRequired[GhostSource | None]
    """
    The game that it is against.
    """
    practice: NotRequired[PracticeSource | None]
    """
    Where its first moves are from.
    """


class Season(TypedDict):
    id: str
    url: str
    name: str
    club: str
    status: Literal["running", "finished"]
    """
    Finished once no night is to come.
    """
    rounds: int
    best_of: int | None
    break_s: int | None
    final: str | None
    """
    The id of its knockout.
    """
    final_size: int | None
    nights: list[Night]
    standings: list[SeasonStanding]
    calendar_url: NotRequired[str]
    """
    Your own address for its feed. It is not sent on the socket.
    """


class Series(TypedDict):
    id: str
    name: str
    url: str
    """
    The series' page: the one link to send.
    """
    host: str
    """
    A user's id.
    """
    status: Literal["running", "finished", "stopped"]
    rounds: int
    end_early: bool
    seats: int
    created_at: str
    scheduled_at: str | None
    """
    When its first round begins.
    """
    races: list[str]
    """
    The ids of its races so far.
    """
    schedule: list[Round]
    """
    One for each of `races`.
    """
    standings: list[Standing]
    asking: list[User]
    """
    Latecomers who wait for the host to admit them.
    """
    removed: list[User]
    """
    Only the host can let them back in.
    """
    night: NotRequired[SeriesNight]
    """
    Only if it is a night of a season.
    """


class SeriesList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Series]


class Tournament(TypedDict):
    id: str
    url: str
    """
    The tournament's page: the link to send.
    """
    name: str
    format: Literal["knockout", "arena"]
    status: Literal["waiting", "running", "finished", "cancelled"]
    host: str | None
    """
    A user's id, or null for the site's own arena.
    """
    club: str | None
    public: bool
    bots: bool
    """
    Whether it is for declared bots alone.
    """
    admission: Literal["open", "invited", "qualified"]
    """
    Whether anyone may join, its host names the entrants, or a season's table does.
    """
    best_of: int
    minutes: int | None
    ready_s: int
    created_at: str
    scheduled_at: str | None
    started_at: str | None
    ends_at: str | None
    """
    When an arena stops pairing.
    """
    finished_at: str | None
    players: int
    """
    How many are in its table.
    """
    entrants: list[User]
    """
    A knockout's, best seed first.
    """
    matches: list[Match]
    """
    Those whose players are known. An arena's latest 1,000.
    """
    standings: list[TournamentStanding]


class Bundle(TypedDict):
    kind: Literal["season", "knockout", "arena"]
    id: str
    name: str
    status: str
    best_of: int | None
    players: list[User]
    """
    A knockout's are in order of seed.
    """
    excluded: list[str]
    """
    Those who are left off the table.
    """
    matches: NotRequired[list[BundleMatch]]
    standings: list[BundleRow]
    format: Literal["duchess-bundle/1"]
    made_at: str
    nights: NotRequired[list[BundleNight]]
    final: NotRequired[BundleRecord | None]
    signature: Signature
    """
    Over everything but `replays`, which have their own.
    """
    replays: list[Replay]


class ExportedRace(TypedDict):
    hinted: NotRequired[bool]
    """
    Present if its one player took a hint.
    """
    interrupted: NotRequired[bool]
    """
    Present if the site was down while it was under way.
    """
    restored: NotRequired[bool]
    """
    Present if a backup's deal may have been revealed before it.
    """
    open_boards: NotRequired[bool]
    """
    Spectators could see the cards.
    """
    time_limit_s: int
    grace_s: int
    undo: Literal["full", "safe", "off"]
    sealed: bool
    """
    Whether the deal was sealed when the race was made.
    """
    rated: bool
    starts_at: str | None
    ended_ms: int | None
    """
    From the start. Null until the finish.
    """
    id: str
    url: str
    """
    The race's page: the link to send to a friend.
    """
    kind: str
    """
    standard, quick, challenge, rematch, series, daily, late_daily, contest, ghost, practice or untimed. More may be added.
    """
    status: Literal["waiting", "countdown", "running", "finished", "cancelled"]
    version: int
    """
    Rises with each change but an ordinary move.
    """
    host: str
    """
    A user's id.
    """
    deal: Deal
    seats: int
    countdown_s: int
    idle_s: int
    public: bool
    removed: list[str]
    """
    Ids of those removed by the host, or by a ban.
    """
    caveats: list[Caveat]
    """
    What qualifies the result. Show them wherever you show it.
    """
    held_for: list[str]
    """
    The ids of invited players whose seats are kept.
    """
    rating_changes: list[RatingChange]
    """
    Empty unless it finished and counted.
    """
    created_at: str
    scheduled_at: str | None
    """
    When its countdown begins, with whoever is ready.
    """
    expires_at: str | None
    """
    While waiting: when it is cancelled.
    """
    paused_ms: int
    """
    The time since `starts_at` that its clock has not counted, as in an outage. It is negative if the server's date has been set back.
    """
    paused: bool
    """
    After an outage, a solo race's clock stands still until the next move.
    """
    ends_at: str | None
    """
    The deadline. A win may bring it forward, and an outage puts it off.
    """
    idle_ends_at: str | None
    """
    Once a person's game has ended: when the race ends if nobody moves. Each move puts it off until `idle_s` later, with no new `version`.
    """
    only_bots_left: bool
    """
    Only house bots are playing, so `finish` can skip.
    """
    may_watch: list[str]
    """
    In a race of two: the id of a player whose game has ended, and who may now see the other's board.
    """
    server_time: str
    players: list[Player]
    """
    In order of joining.
    """
    replay: NotRequired[Replay]
    tournament: str | None
    """
    The id of the tournament that it is in.
    """
    contest: str | None
    """
    The id of the contest that it is a game in.
    """
    quick: bool
    """
    Whether the queue paired its players.
    """
    is_rematch: bool
    """
    A rematch is never rated.
    """
    rematch: str | None
    """
    The new race's id, once one is offered.
    """
    wins: dict[str, int]
    """
    By user id: the running score over rematches.
    """
    earlier_players: list[User]
    """
    Those in `wins` who have no seat here.
    """
    series: str | None
    """
    The id of the series that it is a round of.
    """
    void: bool
    """
    Whether it is a round that its series' host has voided.
    """
    daily: NotRequired[str | None]
    """
    If it is on a daily deal.
    """
    ghost: NotRequired[GhostSource | None]
    """
    The game that it is against.
    """
    practice: NotRequired[PracticeSource | None]
    """
    Where its first moves are from.
    """


class Race(TypedDict):
    hinted: NotRequired[bool]
    """
    Present if its one player took a hint.
    """
    interrupted: NotRequired[bool]
    """
    Present if the site was down while it was under way.
    """
    restored: NotRequired[bool]
    """
    Present if a backup's deal may have been revealed before it.
    """
    open_boards: NotRequired[bool]
    """
    Spectators could see the cards.
    """
    time_limit_s: int
    grace_s: int
    undo: Literal["full", "safe", "off"]
    sealed: bool
    """
    Whether the deal was sealed when the race was made.
    """
    rated: bool
    starts_at: str | None
    ended_ms: int | None
    """
    From the start. Null until the finish.
    """
    id: str
    url: str
    """
    The race's page: the link to send to a friend.
    """
    kind: str
    """
    standard, quick, challenge, rematch, series, daily, late_daily, contest, ghost, practice or untimed. More may be added.
    """
    status: Literal["waiting", "countdown", "running", "finished", "cancelled"]
    version: int
    """
    Rises with each change but an ordinary move.
    """
    host: str
    """
    A user's id.
    """
    deal: Deal
    seats: int
    countdown_s: int
    idle_s: int
    public: bool
    removed: list[str]
    """
    Ids of those removed by the host, or by a ban.
    """
    caveats: list[Caveat]
    """
    What qualifies the result. Show them wherever you show it.
    """
    held_for: list[str]
    """
    The ids of invited players whose seats are kept.
    """
    rating_changes: list[RatingChange]
    """
    Empty unless it finished and counted.
    """
    created_at: str
    scheduled_at: str | None
    """
    When its countdown begins, with whoever is ready.
    """
    expires_at: str | None
    """
    While waiting: when it is cancelled.
    """
    paused_ms: int
    """
    The time since `starts_at` that its clock has not counted, as in an outage. It is negative if the server's date has been set back.
    """
    paused: bool
    """
    After an outage, a solo race's clock stands still until the next move.
    """
    ends_at: str | None
    """
    The deadline. A win may bring it forward, and an outage puts it off.
    """
    idle_ends_at: str | None
    """
    Once a person's game has ended: when the race ends if nobody moves. Each move puts it off until `idle_s` later, with no new `version`.
    """
    only_bots_left: bool
    """
    Only house bots are playing, so `finish` can skip.
    """
    may_watch: list[str]
    """
    In a race of two: the id of a player whose game has ended, and who may now see the other's board.
    """
    server_time: str
    players: list[Player]
    """
    In order of joining.
    """
    replay: NotRequired[Replay]
    tournament: str | None
    """
    The id of the tournament that it is in.
    """
    contest: str | None
    """
    The id of the contest that it is a game in.
    """
    quick: bool
    """
    Whether the queue paired its players.
    """
    is_rematch: bool
    """
    A rematch is never rated.
    """
    rematch: str | None
    """
    The new race's id, once one is offered.
    """
    wins: dict[str, int]
    """
    By user id: the running score over rematches.
    """
    earlier_players: list[User]
    """
    Those in `wins` who have no seat here.
    """
    series: str | None
    """
    The id of the series that it is a round of.
    """
    void: bool
    """
    Whether it is a round that its series' host has voided.
    """
    daily: NotRequired[str | None]
    """
    If it is on a daily deal.
    """
    ghost: NotRequired[GhostSource | None]
    """
    The game that it is against.
    """
    practice: NotRequired[PracticeSource | None]
    """
    Where its first moves are from.
    """


class RaceList(TypedDict):
    next: str | None
    """
    The URL of the next page.
    """
    results: list[Race]


class Export(TypedDict):
    user: User
    created_at: str
    tokens: list[Token]
    apps: list[App]
    allowed_apps: list[AllowedApp]
    notices: list[Notice]
    reports: list[Report]
    """
    Those that you made.
    """
    ranking: Ranking | None
    blocks: list[User]
    preferences: Preferences
    races: list[ExportedRace]
    clubs: list[ExportedMembership]
    hosted_seasons: list[SeriesName]
    hosted_tournaments: list[SeriesName]
    tournament_entries: list[ExportedEntry]
    challenges: list[Challenge]
    """
    The latest 5,000. Each is kept for a week.
    """
    hosted_contests: list[SeriesName]
    hosted_series: list[SeriesName]
    progress: PlayerProgress
    studies: list[Study]
    puzzles: PuzzleHistory


Event: TypeAlias = dict[str, Any]  # a socket message
