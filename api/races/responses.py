"""The shape of each answer. Selectors build the answers, and tests hold the two together."""

from typing import Any

from rest_framework import serializers as s

from games import models
from games.engine import caveats
from games.engine.game import UndoRule
from games.engine.ratings import PROVISIONAL_RACES
from games.engine.replay.document import FORMAT
from games.engine.variants import VARIANTS
from games.models.deals import Difficulty
from games.models.users import Scope

RACE_STATUSES = models.Race.Status.values
GAME_STATUSES = models.Game.Status.values
UNDO_RULES = [rule.value for rule in UndoRule]
VARIANT_NAMES = list(VARIANTS)
SCOPES = Scope.values


class Object(s.Serializer[Any]):
    pass


def _cards(**options: Any) -> s.ListField:
    card = s.RegexField("^[A2-9TJQK][CDHS]$", allow_null=options.pop("hidden", False))
    return s.ListField(child=card, **options)


def _piles(help_text: str = "Each pile bottom card first.", hidden: bool = False) -> s.ListField:
    return s.ListField(child=_cards(hidden=hidden), help_text=help_text)


class User(Object):
    id = s.CharField()
    name = s.CharField(help_text="Text in any script. Escape it wherever you show it.")
    guest = s.BooleanField()
    bot = s.BooleanField(help_text="Label a bot wherever you show its name.")


class SignIn(Object):
    user = User()
    token = s.CharField(help_text="A bearer token. It is shown once.")


class Token(Object):
    id = s.CharField()
    name = s.CharField()
    scopes = s.ListField(child=s.ChoiceField(SCOPES))
    created_at = s.DateTimeField()


class IssuedToken(Token):
    token = s.CharField(help_text="The secret. It is shown once.")


class Layout(Object):
    reserve = _piles()
    tableau = _piles()
    stock = _cards(help_text="First drawn first.")
    foundation = _cards(required=False, help_text="Demon's base card.")


class Deal(Object):
    id = s.CharField()
    variant = s.ChoiceField(VARIANT_NAMES)
    sealed = s.BooleanField()
    commitment = s.CharField(help_text="The hex SHA-256 of `duchess-race/1:VARIANT:SEED`.")
    seed = s.CharField(
        allow_null=True, help_text="Null while sealed, and in a race until it starts."
    )
    winnable = s.BooleanField(allow_null=True, help_text="True if it was asked to be, else null.")
    difficulty = s.ChoiceField(
        Difficulty.values, allow_null=True, help_text="If one was asked for."
    )
    layout = Layout(allow_null=True)


class Result(Object):
    user = User()
    status = s.ChoiceField(GAME_STATUSES)
    best = s.IntegerField(help_text="The most cards that have been on the foundations.")
    best_ms = s.IntegerField(help_text="When `best` was first reached, from the start.")
    place = s.IntegerField(allow_null=True, help_text="Null until the race finishes.")


class Player(Result):
    ready = s.BooleanField()
    seq = s.IntegerField(help_text="The number of moves accepted.")
    score = s.IntegerField(help_text="Cards on the foundations now.")


class GhostSource(Object):
    race = s.CharField()
    user = s.CharField()


class PracticeSource(GhostSource):
    seq = s.IntegerField()


class RatingChange(Object):
    user = s.CharField(help_text="A player's id.")
    before = s.IntegerField()
    after = s.IntegerField()


class Ranking(Object):
    place = s.IntegerField()
    user = User()
    rating = s.IntegerField()
    races = s.IntegerField(help_text="Those that have counted.")
    provisional = s.BooleanField(help_text=f"Until {PROVISIONAL_RACES} races have counted.")


class Caveat(Object):
    code = s.ChoiceField(caveats.CODES)
    label = s.CharField(help_text="A few words to show beside it.")  # type: ignore[assignment]
    detail = s.CharField(help_text="The same in a sentence.")


def caveat_list() -> Any:
    return Caveat(many=True, help_text="What qualifies the result. Show them wherever you show it.")


class Terms(Object):
    hinted = s.BooleanField(required=False, help_text="Present if its one player took a hint.")
    open_boards = s.BooleanField(required=False, help_text="Spectators could see the cards.")
    practice = PracticeSource(
        required=False, allow_null=True, help_text="Where its first moves are from."
    )
    ghost = GhostSource(required=False, allow_null=True, help_text="The game that it is against.")
    daily = s.DateField(required=False, allow_null=True, help_text="If it is on a daily deal.")
    time_limit_s = s.IntegerField()
    grace_s = s.IntegerField()
    undo = s.ChoiceField(UNDO_RULES)
    sealed = s.BooleanField(help_text="Whether the deal was sealed when the race was made.")
    rated = s.BooleanField()
    starts_at = s.DateTimeField(allow_null=True)
    ended_ms = s.IntegerField(allow_null=True, help_text="From the start. Null until the finish.")


class Race(Terms):
    id = s.CharField()
    url = s.CharField(help_text="The race's page: the link to send to a friend.")
    status = s.ChoiceField(RACE_STATUSES)
    version = s.IntegerField(help_text="Rises with each change but an ordinary move.")
    host = s.CharField(help_text="A user's id.")
    deal = Deal()
    seats = s.IntegerField()
    countdown_s = s.IntegerField()
    idle_s = s.IntegerField()
    public = s.BooleanField()
    quick = s.BooleanField(help_text="Whether the queue paired its players.")
    series = s.CharField(allow_null=True, help_text="The id of the series that it is a round of.")
    void = s.BooleanField(help_text="Whether it is a round that its series' host has voided.")
    removed = s.ListField(child=s.CharField(), help_text="The ids of players the host put out.")
    caveats = caveat_list()
    is_rematch = s.BooleanField(help_text="A rematch is never rated.")
    rematch = s.CharField(allow_null=True, help_text="The new race's id, once one is offered.")
    held_for = s.ListField(
        child=s.CharField(), help_text="In a rematch: the ids of players whose seats are kept."
    )
    wins = s.DictField(
        child=s.IntegerField(), help_text="By user id: the running score over rematches."
    )
    earlier_players = User(many=True, help_text="Those in `wins` who have no seat here.")
    rating_changes = RatingChange(many=True, help_text="Empty unless it finished and counted.")
    created_at = s.DateTimeField()
    expires_at = s.DateTimeField(allow_null=True, help_text="While waiting: when it is cancelled.")
    ends_at = s.DateTimeField(
        allow_null=True, help_text="The deadline. A win may bring it forward."
    )
    idle_ends_at = s.DateTimeField(
        allow_null=True,
        help_text="Once a person's game has ended: when the race ends if nobody moves. Each move "
        "puts it off until `idle_s` later, with no new `version`.",
    )
    only_bots_left = s.BooleanField(help_text="Only house bots are playing, so `finish` can skip.")
    server_time = s.DateTimeField()
    players = Player(many=True, help_text="In order of joining.")


class Board(Object):
    base = s.CharField(allow_null=True, help_text="A rank. Null until it is chosen.")
    reserve = _piles("Four fans; in Demon one pile, with null for each hidden card.", hidden=True)
    tableau = _piles()
    foundations = _piles("Four piles, in the order that they were started.")
    waste = _cards(help_text="The top three at most, top last.")
    waste_count = s.IntegerField()
    stock_count = s.IntegerField()
    redeals_left = s.IntegerField(allow_null=True, help_text="Null in Demon, which has no limit.")


class Game(Object):
    seq = s.IntegerField(help_text="The number of moves accepted. Your next is one more.")
    status = s.ChoiceField(GAME_STATUSES)
    legal = s.ListField(child=s.CharField(), help_text="Board moves: not undo, restart or stop.")
    sweep = s.ListField(child=s.CharField(), help_text="Foundation moves that can go in a row.")
    can_undo = s.BooleanField()
    can_restart = s.BooleanField()
    board = Board()


class OpenBoard(Object):
    user = s.CharField(help_text="A player's id.")
    seq = s.IntegerField()
    board = Board()


class Boards(Object):
    boards = Board(many=True, help_text="At the deal, and after each move.")


class ReplayPlayer(Result):
    moves = s.ListField(
        child=s.ListField(min_length=2, max_length=2), help_text="Each a move and its time in ms."
    )


class Signature(Object):
    kid = s.CharField(help_text="The id of a key at `/api/v1/keys`.")
    ed25519 = s.CharField(help_text="Base64url, over the RFC 8785 form of the rest of the replay.")


class Replay(Terms):
    format = s.CharField(help_text=f"`{FORMAT}`")
    race = s.CharField()
    variant = s.ChoiceField(VARIANT_NAMES)
    seed = s.CharField()
    commitment = s.CharField()
    players = ReplayPlayer(many=True)
    signature = Signature()


class ExportedRace(Race):
    replay = Replay(required=False)


class SeriesName(Object):
    id = s.CharField()
    name = s.CharField(allow_blank=True)


class Export(Object):
    user = User()
    created_at = s.DateTimeField()
    tokens = Token(many=True)
    ranking = Ranking(allow_null=True)
    hosted_series = SeriesName(many=True)
    races = ExportedRace(many=True)


class Fault(Object):
    code = s.CharField()
    player = s.IntegerField(allow_null=True, help_text="Counted from 0.")
    seq = s.IntegerField(allow_null=True)
    detail = s.CharField()


class Verdict(Object):
    verified = s.BooleanField(help_text="Legal, with a good signature.")
    legal = s.BooleanField(help_text="The results follow from the moves, on the committed deal.")
    signature = s.ChoiceField(["good", "bad", "unknown_key", "none"])
    problems = Fault(many=True)
    caveats = caveat_list()


class TurningPoint(Object):
    user = User()
    winnable_until = s.IntegerField(
        allow_null=True,
        help_text="The last standing move after which a win is proved; 0 for the deal.",
    )
    lost_at = s.IntegerField(allow_null=True, help_text="The first after which a loss is proved.")
    ended_winnable = s.BooleanField(
        allow_null=True, help_text="Of the last position. Null: not sure."
    )


class Analysis(Object):
    seed = s.CharField()
    winnable = s.BooleanField(allow_null=True, help_text="With the stock in sight. Null: not sure.")
    line = s.ListField(child=s.CharField(), allow_null=True, help_text="Moves that win.")
    bases = s.DictField(child=s.ChoiceField(["win", "loss", "unknown"]), help_text="By fan.")
    base_cards = s.DictField(child=s.CharField())
    blind_wins = s.DictField(
        child=s.FloatField(), help_text="By fan: the win rate of a player who cannot see the stock."
    )
    blind_win_rate = s.FloatField(help_text="The same, with the base chosen at random.")
    players = TurningPoint(many=True)


class Pending(Object):
    status = s.ChoiceField(["pending"])


class Hint(Object):
    seq = s.IntegerField(help_text="Of the Game that it is for.")
    winnable = s.BooleanField(allow_null=True, help_text="Null: not sure.")
    move = s.CharField(allow_null=True, help_text="Null unless a win was found.")


class KeySet(Object):
    keys = s.ListField(child=s.DictField(child=s.CharField()), help_text="Ed25519 JWKs.")


class Page(Object):
    next = s.CharField(allow_null=True, help_text="The URL of the next page.")


class RaceList(Page):
    results = Race(many=True)


class TokenList(Page):
    results = Token(many=True)
