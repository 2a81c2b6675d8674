from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property

from games import clock
from games.engine.game import UndoRule
from games.engine.progress import Progress

from .base import Record
from .deals import Deal
from .users import User


class Race(Record):
    class Status(models.TextChoices):
        WAITING = "waiting"
        COUNTDOWN = "countdown"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    LIVE = (Status.WAITING, Status.COUNTDOWN, Status.RUNNING)

    # The lowest and highest value of each numeric option.
    LIMITS = {
        "seats": (1, 64),
        "countdown_s": (0, 60),
        "time_limit_s": (1, 86400),
        "grace_s": (0, 3600),
        "idle_s": (10, 86400),
    }
    # Everything that a host chooses, except the deal.
    OPTIONS = (*LIMITS, "undo", "public", "open_boards")
    # Options for a solo race on another race's deal. It is private because it reveals the id of
    # that race, which may be private too.
    SOLO = {"seats": 1, "play": True, "public": False}

    MAX_DAYS_AHEAD = 90

    STANDARD = "standard"

    # Event sockets are notified when one of these columns, or the roster, changes.
    NEWSWORTHY = frozenset({"status", "host_id", "scheduled_at"})
    leavers: frozenset[str] | None = None  # Not a field: see `note_roster_change`.
    has_current_tallies = False  # Not a field: whether `roster` reflects each game's latest move.

    kind = models.CharField(
        max_length=24, default=STANDARD, help_text="The name of its policy. See games.races.kinds."
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="races")
    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_races")
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=1)

    seats = models.PositiveSmallIntegerField(default=2)
    countdown_s = models.PositiveSmallIntegerField(default=3)
    time_limit_s = models.PositiveIntegerField(default=900)
    grace_s = models.PositiveSmallIntegerField(default=60)
    idle_s = models.PositiveIntegerField(default=120)
    undo = models.CharField(
        max_length=8, choices=[(rule.value, rule.value) for rule in UndoRule], default="full"
    )
    public = models.BooleanField(default=False)
    restricted_by = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="If it was made from a restricted race: the race that decides who may see it.",
    )
    sealed = models.BooleanField(help_text="Whether the deal was sealed when the race was made.")
    open_boards = models.BooleanField(default=False, help_text="Whether spectators see the cards.")
    shares_deal = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Whether others play its sealed deal at other times.",
    )
    absent = models.PositiveSmallIntegerField(
        default=0, help_text="How many players were left out because they were not ready."
    )
    removed = models.JSONField(
        default=list, help_text="The ids of the users who were removed from it."
    )
    hinted = models.BooleanField(default=False, help_text="Whether its only player took a hint.")

    rated = models.BooleanField(default=False)
    rating_order = models.PositiveBigIntegerField(
        null=True, help_text="Its position in the order in which races were rated."
    )

    invited = models.JSONField(
        default=list, help_text="The ids of the users for whom seats are kept."
    )

    scheduled_at = models.DateTimeField(null=True, help_text="When its countdown will begin.")
    starts_at = models.DateTimeField(null=True)
    clock_lag_ms = models.BigIntegerField(
        default=0,
        db_default=0,
        help_text="How far the race clock was behind real time at the start.",
    )
    interrupted_ms = models.BigIntegerField(
        default=0, db_default=0, help_text="How long the site was down while it was under way."
    )
    resumed_at = models.BigIntegerField(
        null=True, help_text="When its latest outage ended, on the race clock."
    )
    paused_at_ms = models.PositiveIntegerField(
        null=True,
        help_text="The time into a solo race at which an outage paused it, until the next move.",
    )
    paused_ms = models.BigIntegerField(
        default=0,
        db_default=0,
        help_text="The time that its clock did not count. It is set at the finish.",
    )
    postponed = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Whether it was put off because the site was down at its scheduled time.",
    )
    restored = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Whether its deal came from a backup, and so may have been revealed.",
    )
    deadline_ms = models.PositiveIntegerField(
        help_text="How long after the start it ends. A win may shorten this."
    )
    ended_ms = models.PositiveIntegerField(null=True)
    finish_stamp = models.BigIntegerField(
        null=True, help_text="When a public race's finish was stored, in ms since 1970."
    )
    # This is an integer because the SQL that stores moves compares their arrival time with it.
    due = models.BigIntegerField(
        null=True,
        help_text="Its next deadline, in ms: real time in the lobby, and then race-clock time.",
    )

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=Q(due__isnull=False), name="race_due"),
            models.Index(
                fields=["created_at"], condition=Q(status="cancelled"), name="race_cancelled"
            ),
            models.Index(fields=["created_at", "id"], condition=Q(public=True), name="race_public"),
            models.Index(
                fields=["status", "created_at", "id"],
                condition=Q(public=True),
                name="race_public_by_status",
            ),
            models.Index(
                fields=["finish_stamp", "id"],
                condition=Q(finish_stamp__isnull=False),
                name="race_by_finish",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["deal"],
                condition=Q(sealed=True, shares_deal=False),
                name="sealed_deal_serves_one_race",
            ),
            models.UniqueConstraint(
                fields=["rating_order"],
                condition=Q(rating_order__isnull=False),
                name="unique_rating_order",
            ),
            models.CheckConstraint(
                condition=Q(sealed=True) | Q(rated=False), name="open_deal_is_never_rated"
            ),
            models.CheckConstraint(
                condition=Q(open_boards=False) | Q(rated=False), name="open_boards_are_never_rated"
            ),
            models.CheckConstraint(
                condition=Q(due__isnull=False) | Q(status__in=["finished", "cancelled"]),
                name="live_race_is_on_the_clock",
            ),
        ]

    def __str__(self) -> str:
        return f"Race {self.id}"

    @cached_property
    def roster(self) -> "list[Game]":
        """Return the games in joining order, with their users. It is cached until `touch`."""
        return list(self.games.select_related("user"))

    def touch(self, *, reload_roster: bool = True) -> None:
        """Increment `version` after a change to related data, such as one of the race's games.

        Call it under the race's lock. Pass `reload_roster=False` to keep the cached `roster`, if it
        is still current.
        """
        self.version += 1
        if reload_roster:
            vars(self).pop("roster", None)
            self.has_current_tallies = False

    def note_news(self) -> None:
        """Flag the race so that its next save notifies clients of the site-wide events socket.

        Call this while holding the race's lock.
        """
        self.leavers = self.leavers or frozenset()
        self.touch(reload_roster=False)

    def note_roster_change(self, leaver_ids: Iterable[str] = ()) -> None:
        """Flag that players joined or left, so that the next save notifies them, leavers included.

        Call this while holding the race's lock.
        """
        self.leavers = frozenset({*(self.leavers or ()), *leaver_ids})
        self.touch()

    @property
    def starts_ms(self) -> int:
        """Return the time on the race clock from which moves are timed."""
        assert self.starts_at is not None
        if self.paused_at_ms is not None:
            return clock.race_ms() - self.paused_at_ms
        return clock.to_ms(self.starts_at) - self.clock_lag_ms

    @property
    def uncounted_ms(self) -> int:
        """Return how many ms since `starts_at` were lost to server outages, and do not count."""
        if self.starts_at is None or self.status not in self.LIVE:
            return self.paused_ms
        return self.starts_ms + clock.lag_ms() - clock.to_ms(self.starts_at)

    @property
    def options_to_inherit(self) -> dict[str, Any]:
        """Return its options for a race made from it. An untimed game passes on the usual limit."""
        options = {name: getattr(self, name) for name in self.OPTIONS}
        if self.time_limit_s > self.LIMITS["time_limit_s"][1]:
            options["time_limit_s"] = Race().time_limit_s
        return options

    @property
    def has_started(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.FINISHED)

    def is_due(self, as_of_ms: int | None = None) -> bool:
        """Return whether the race's next deadline has passed, now or at race clock time `as_of_ms`.

        Return False during a server outage, since deadlines are postponed when the outage ends.
        """
        race_ms = clock.running_race_ms()
        if self.due is None or race_ms is None:
            return False
        if self.status == self.Status.WAITING:
            return self.due <= clock.now_ms()
        return self.due <= min(race_ms, as_of_ms or race_ms)


class Tally(models.Model):
    """A game's score and progress, denormalized so that readers need not replay its moves."""

    seq = models.PositiveSmallIntegerField(default=0)
    ms = models.PositiveIntegerField(default=0)
    score = models.PositiveSmallIntegerField(default=0)
    best = models.PositiveSmallIntegerField(default=0)
    best_ms = models.PositiveIntegerField(default=0)
    cards_out = models.PositiveSmallIntegerField(default=0, db_default=0)
    reserve_left = models.PositiveSmallIntegerField(default=0, db_default=0)
    pass_number = models.PositiveSmallIntegerField(default=1, db_default=1)

    FIELDS = ("seq", "ms", "score", "best", "best_ms")

    class Meta:
        abstract = True

    def copy_tally(self, source: object) -> None:
        for field in self.FIELDS:
            setattr(self, field, getattr(source, field))
        if isinstance(source, Tally):
            self.progress = source.progress

    @property
    def progress(self) -> Progress:
        return Progress(self.cards_out, self.reserve_left, self.pass_number)

    @progress.setter
    def progress(self, counts: Progress) -> None:
        self.cards_out, self.reserve_left, self.pass_number = counts


class Game(Tally):
    """One player's game in a race. During play, the current tally is on its latest Move."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        WON = "won"
        STOPPED = "stopped"
        TIMED_OUT = "timed_out"

    class Held(models.TextChoices):
        PACE = "pace"
        MODERATOR = "moderator"

    race = models.ForeignKey(Race, models.CASCADE, related_name="games", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="games")
    ready = models.BooleanField(default=False)
    ready_until = models.BigIntegerField(
        null=True,
        help_text="When `ready` lapses unless an open socket renews it, in ms since 1970.",
    )
    ready_while_connected = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Whether the player stays ready only while they have a socket on the race.",
    )
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    place = models.PositiveSmallIntegerField(null=True)
    held = models.CharField(
        max_length=16,
        choices=Held,
        blank=True,
        default="",
        db_default="",
        help_text="Why the result is kept out of ratings and tables, if it is.",
    )
    user_at_finish = models.JSONField(null=True, help_text="The User that the replay shows.")
    rating_before = models.IntegerField(
        null=True, help_text="The player's rating before the race, if the race changed it."
    )
    rating_after = models.IntegerField(null=True)

    class Meta:
        ordering = ["id"]  # This is the order of joining.
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="one_seat_each")]
        indexes = [
            models.Index(
                fields=["ready_until"], condition=Q(ready_until__isnull=False), name="game_lapsing"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"


class Move(Tally):
    """One entry in a game's append-only log. The unique key is the only lock a move takes."""

    # A sentinel, not a real move. Finishing a race writes it at each open game's next seq, so that
    # no move can follow.
    CLOSING = "close"

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    move = models.CharField(max_length=8)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_move_per_seq")]

    def __str__(self) -> str:
        return f"{self.seq}. {self.move}"
