"""The blocking client. Its methods wrap those of `aio.routes`."""

from collections.abc import Sequence
from typing import Self

from .aio.routes import Routes
from .blocking import Closing, blocking, blocking_iterator, run
from .events import Events
from .live import Live
from .transport import Transport
from .types import Scope


class Client(Closing[Routes]):
    """A blocking client for the site at `url`.

    It retries temporary failures for `patience` seconds.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self._transport = Transport(url, token, patience)
        self._core = Routes(self._transport._core)

    @classmethod
    def guest(
        cls, url: str, name: str | None = None, *, patience: float = 60, invite: str | None = None
    ) -> Self:
        """Become a guest. A site that is by invitation needs its link or code as `invite`."""
        client = cls(url, patience=patience)
        run(client._core._become_guest(name, invite))
        return client

    @classmethod
    def register(
        cls,
        url: str,
        name: str,
        password: str,
        *,
        bot: bool = False,
        patience: float = 60,
        invite: str | None = None,
    ) -> Self:
        client = cls(url, patience=patience)
        run(client._core._register(name, password, bot, invite))
        return client

    @classmethod
    def sign_in(
        cls,
        url: str,
        name: str,
        password: str,
        *,
        patience: float = 60,
        scopes: Sequence[Scope] | None = None,
    ) -> Self:
        """Return a client that is signed in to an account.

        Without `scopes`, its token can do everything that the account can.
        """
        client = cls(url, patience=patience)
        run(client._core._sign_in(name, password, scopes))
        return client

    def upgrade(self, name: str, password: str, *, bot: bool = False) -> Self:
        """Turn this guest into an account, keeping its races."""
        run(self._core.upgrade(name, password, bot=bot))
        return self

    @property
    def token(self) -> str | None:
        return self._core.token

    def connect(self, race_id: str) -> Live:
        """Open a race's socket."""
        return Live(self._transport, race_id)

    def events(self, *topics: str) -> Events:
        """Open the event socket and watch these topics, such as "public".

        With a token, it also delivers your own events.
        """
        return Events(self._transport, topics)

    # Users
    me = blocking(Routes.me)
    user = blocking(Routes.user)
    rename = blocking(Routes.rename)
    change_password = blocking(Routes.change_password)
    create_recovery_codes = blocking(Routes.create_recovery_codes)
    recover = blocking(Routes.recover)
    report = blocking(Routes.report)
    notices = blocking_iterator(Routes.notices)
    mark_notices_read = blocking(Routes.mark_notices_read)
    export = blocking(Routes.export)
    delete_account = blocking(Routes.delete_account)
    preferences = blocking(Routes.preferences)
    set_preferences = blocking(Routes.set_preferences)
    blocks = blocking_iterator(Routes.blocks)
    block = blocking(Routes.block)
    unblock = blocking(Routes.unblock)

    # Tokens
    create_token = blocking(Routes.create_token)
    tokens = blocking_iterator(Routes.tokens)
    revoke_token = blocking(Routes.revoke_token)

    # Apps
    create_app = blocking(Routes.create_app)
    apps = blocking_iterator(Routes.apps)
    delete_app = blocking(Routes.delete_app)
    allowed_apps = blocking_iterator(Routes.allowed_apps)
    revoke_app = blocking(Routes.revoke_app)

    # Deals and races
    create_deal = blocking(Routes.create_deal)
    deal = blocking(Routes.deal)
    create_race = blocking(Routes.create_race)
    races = blocking_iterator(Routes.races)
    finished_races = blocking_iterator(Routes.finished_races)
    race = blocking(Routes.race)
    race_calendar = blocking(Routes.race_calendar)
    join = blocking(Routes.join)
    ready = blocking(Routes.ready)
    start = blocking(Routes.start)
    leave = blocking(Routes.leave)
    finish = blocking(Routes.finish)
    rematch = blocking(Routes.rematch)

    # Playing
    game = blocking(Routes.game)
    history = blocking(Routes.history)
    open_board = blocking(Routes.open_board)
    move = blocking(Routes.move)

    # Replays
    replay = blocking(Routes.replay)
    replays = blocking_iterator(Routes.replays)
    boards = blocking(Routes.boards)
    boards_of_file = blocking(Routes.boards_of_file)
    verify = blocking(Routes.verify)
    keys = blocking(Routes.keys)

    # The solver
    analysis = blocking(Routes.analysis)
    line_boards = blocking(Routes.line_boards)
    seat_bot = blocking(Routes.seat_bot)
    hint = blocking(Routes.hint)

    # Finding someone to race
    quick_match = blocking(Routes.quick_match)
    join_queue = blocking(Routes.join_queue)
    leave_queue = blocking(Routes.leave_queue)
    ghosts = blocking_iterator(Routes.ghosts)
    ghost = blocking(Routes.ghost)
    find_users = blocking_iterator(Routes.find_users)
    online_bots = blocking_iterator(Routes.online_bots)

    # Challenges
    create_challenge = blocking(Routes.create_challenge)
    challenges = blocking_iterator(Routes.challenges)
    challenge = blocking(Routes.challenge)
    accept_challenge = blocking(Routes.accept_challenge)
    decline_challenge = blocking(Routes.decline_challenge)
    withdraw_challenge = blocking(Routes.withdraw_challenge)

    # Contests
    create_contest = blocking(Routes.create_contest)
    contest = blocking(Routes.contest)
    enter_contest = blocking(Routes.enter_contest)
    contest_runs = blocking(Routes.contest_runs)
    contest_replay = blocking(Routes.contest_replay)

    # Ratings and profiles
    leaderboard = blocking_iterator(Routes.leaderboard)
    profile = blocking(Routes.profile)
    ratings = blocking_iterator(Routes.ratings)
    opponents = blocking_iterator(Routes.opponents)

    # Playing alone
    play_untimed = blocking(Routes.play_untimed)
    next_puzzle = blocking(Routes.next_puzzle)
    puzzle = blocking(Routes.puzzle)
    attempt_puzzle = blocking(Routes.attempt_puzzle)
    progress = blocking(Routes.progress)

    # The daily deal
    daily_calendar = blocking_iterator(Routes.daily_calendar)
    daily_review = blocking(Routes.daily_review)
    enter_daily = blocking(Routes.enter_daily)
    daily = blocking(Routes.daily)
    daily_table = blocking_iterator(Routes.daily_table)

    # Series
    create_series = blocking(Routes.create_series)
    series = blocking(Routes.series)
    own_series = blocking_iterator(Routes.own_series)
    change_series = blocking(Routes.change_series)
    standings_csv = blocking(Routes.standings_csv)
    series_calendar = blocking(Routes.series_calendar)
    join_series = blocking(Routes.join_series)
    leave_series = blocking(Routes.leave_series)
    admit = blocking(Routes.admit)
    void_round = blocking(Routes.void_round)
    stop_series = blocking(Routes.stop_series)
    host_series = blocking(Routes.host_series)

    # Clubs
    create_club = blocking(Routes.create_club)
    clubs = blocking_iterator(Routes.clubs)
    club = blocking(Routes.club)
    change_club = blocking(Routes.change_club)
    join_club = blocking(Routes.join_club)
    leave_club = blocking(Routes.leave_club)
    renew_invite = blocking(Routes.renew_invite)
    hand_over_club = blocking(Routes.hand_over_club)
    members = blocking_iterator(Routes.members)
    set_role = blocking(Routes.set_role)
    make_member = blocking(Routes.make_member)
    renew_member_code = blocking(Routes.renew_member_code)
    sign_in_with_code = blocking(Routes.sign_in_with_code)

    # Seasons
    create_season = blocking(Routes.create_season)
    seasons = blocking_iterator(Routes.seasons)
    season = blocking(Routes.season)
    change_season = blocking(Routes.change_season)
    change_night = blocking(Routes.change_night)
    open_night = blocking(Routes.open_night)
    stop_season = blocking(Routes.stop_season)
    season_csv = blocking(Routes.season_csv)
    season_calendar = blocking(Routes.season_calendar)
    season_bundle = blocking(Routes.season_bundle)

    # Tournaments
    create_tournament = blocking(Routes.create_tournament)
    tournaments = blocking_iterator(Routes.tournaments)
    tournament = blocking(Routes.tournament)
    change_tournament = blocking(Routes.change_tournament)
    own_entry = blocking(Routes.own_entry)
    join_tournament = blocking(Routes.join_tournament)
    leave_tournament = blocking(Routes.leave_tournament)
    start_tournament = blocking(Routes.start_tournament)
    stop_tournament = blocking(Routes.stop_tournament)
    tournament_bundle = blocking(Routes.tournament_bundle)
