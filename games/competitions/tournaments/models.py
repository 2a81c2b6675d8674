from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from games.competitions.clubs.models import Club
from games.engine.arenas import Score
from games.models import Race, User
from games.models.base import Record


class ArenaSchedule(Record):
    """An operator's public arena, which is held again on the same days of each week."""

    name = models.CharField(max_length=60, unique=True)
    time_zone = models.CharField(max_length=64)
    at = models.TimeField(help_text="When it starts, on the zone's clocks.")
    weekdays = models.JSONField(help_text="From 0, which is Monday.")
    minutes = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.name


class Tournament(Record):
    class Format(models.TextChoices):
        KNOCKOUT = "knockout"
        ARENA = "arena"

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Admission(models.TextChoices):
        OPEN = "open"
        INVITED = "invited"  # Its host names the entrants.
        QUALIFIED = "qualified"  # A season's table does.

    LIVE = (Status.WAITING, Status.RUNNING)
    MAX_NAME_LENGTH = 60
    MAX_ENTRANTS = {Format.KNOCKOUT.value: 128, Format.ARENA.value: 500}
    MAX_MINUTES = 360
    MAX_DAYS_AHEAD = 366
    MAX_LIVE_PER_HOST = 20
    BEST_OF = (1, 3, 5)
    READY_S = {Format.KNOCKOUT.value: 180, Format.ARENA.value: 30}

    host = models.ForeignKey(User, models.PROTECT, null=True, related_name="hosted_tournaments")
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="tournaments")
    schedule = models.ForeignKey(
        ArenaSchedule, models.SET_NULL, null=True, related_name="arenas", db_index=False
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    format = models.CharField(max_length=16, choices=Format)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    admission = models.CharField(max_length=16, choices=Admission, default=Admission.OPEN)
    public = models.BooleanField(default=False, help_text="Whether it is listed.")
    bots = models.BooleanField(default=False, help_text="Whether it is for declared bots alone.")
    best_of = models.PositiveSmallIntegerField(default=1)
    minutes = models.PositiveSmallIntegerField(null=True, help_text="How long an arena lasts.")
    ready_s = models.PositiveIntegerField(help_text="How long players have to be ready for a race.")
    deal_options = models.JSONField()
    race_options = models.JSONField()
    scheduled_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True, help_text="When an arena stops pairing.")
    is_closing = models.BooleanField(
        default=False, help_text="Whether an arena only waits for its last races."
    )
    finished_at = models.DateTimeField(null=True)
    due = models.DateTimeField(
        null=True, help_text="When it next needs work, if no race ends first."
    )
    has_news = models.BooleanField(
        default=False, help_text="Whether it has changed since its watchers were last told."
    )
    announced_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="tournament_age"),
            models.Index(fields=["due"], condition=Q(due__isnull=False), name="tournament_due"),
            models.Index(fields=["status"], condition=Q(finished_at=None), name="tournament_live"),
            models.Index(
                fields=["created_at", "id"], condition=Q(public=True), name="tournament_public"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["schedule", "scheduled_at"], name="one_arena_each_time")
        ]

    def __str__(self) -> str:
        return f"Tournament {self.id}"

    @property
    def is_arena(self) -> bool:
        return self.format == self.Format.ARENA

    @property
    def title(self) -> str:
        return self.name or self.default_title

    @property
    def default_title(self) -> str:
        if self.admission == self.Admission.QUALIFIED:
            return gettext("The final")
        return gettext("Arena") if self.is_arena else gettext("Knockout")


class Entry(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing"
        PAUSED = "paused"  # only in an arena
        LEFT = "left"
        REMOVED = "removed"

    IN = (Status.PLAYING, Status.PAUSED)

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    user = models.ForeignKey(User, models.PROTECT, related_name="tournament_entries")
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    seed = models.PositiveSmallIntegerField(
        null=True, help_text="From 1. Once a knockout starts, only those in its bracket have one."
    )
    points = models.PositiveIntegerField(default=0)
    cards = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    last_opponent = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="In an arena."
    )
    waiting_since = models.DateTimeField(null=True, help_text="In an arena, if they are unpaired.")

    class Meta:
        ordering = ["id"]  # the order of joining
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_tournament_entry_each")
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def score(self) -> Score:
        return Score(self.points, self.cards, self.streak)


class Match(models.Model):
    """Two players who meet, or one who has a bye. In an arena, a match is one race."""

    class Outcome(models.TextChoices):
        PLAYED = "played"
        BYE = "bye"
        WALKOVER = "walkover"  # A player of a knockout was absent or left.
        MISSED = "missed"  # The race of an arena never started.

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="matches", db_index=False
    )
    round = models.PositiveIntegerField()
    position = models.PositiveSmallIntegerField()
    first = models.ForeignKey(
        User, models.PROTECT, related_name="+", help_text="In a knockout, the better seed."
    )
    second = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    winner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    not_before = models.DateTimeField(
        null=True, help_text="When its race may open, if many players were paired at once."
    )
    outcome = models.CharField(
        max_length=16, choices=Outcome, blank=True, help_text="Blank until it is over."
    )

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["tournament"], condition=Q(outcome=""), name="match_open")]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "position"], name="one_match_per_slot"
            )
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def players(self) -> list[str]:
        return [each for each in (self.first_id, self.second_id) if each]


class Leg(models.Model):
    """The link from a race to its match."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="leg")
    match = models.ForeignKey(Match, models.CASCADE, related_name="legs", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_settled = models.BooleanField(default=False, help_text="Whether its end has been counted.")
    winner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_leg_per_number")
        ]

    def __str__(self) -> str:
        return f"Leg {self.pk}"
