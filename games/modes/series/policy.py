from collections.abc import Collection, Sequence

from django.utils.translation import gettext, gettext_lazy

from games.engine.views import Json
from games.errors import NoPlayers, Translatable
from games.models import Game, Race, User
from games.notices.kinds import Subject, interpolate_lazy
from games.races import readiness
from games.races.kinds import Policy, policy_of, register

from . import notices, roster
from .kinds import kind_of
from .models import Entrant, Series
from .news import post_bulletin


@register
class SeriesPolicy(Policy):
    """A round of a series. Joining or leaving the round also joins or leaves the series."""

    kind = Series.ORDINARY
    details = "series_round__series"
    host_is_replaced = False
    sends_cancel_notice = sends_removal_notice = False  # the series sends its own notices

    def check_join(self, race: Race, user: User) -> None:
        series = _series_of(race)
        kind_of(series).check_entry(series, user)
        roster.refuse_if_removed(series.id, user)

    def on_join(self, race: Race, user: User) -> None:
        roster.set_entry(_series_of(race).id, user.id, Entrant.Status.PLAYING)

    def on_leave(self, race: Race, user_id: str, *, is_removal: bool) -> None:
        roster.end_entry(_series_of(race).id, user_id, is_removal=is_removal)

    def host_may_end(self, race: Race) -> bool:
        return _is_void(race)

    def check_start(self, race: Race, starters: Collection[str], *, ready_only: bool) -> None:
        """Raise NoPlayers if the host starts a two-player round before the opponent is ready.

        Otherwise the host could win points from an absent opponent without playing a card. This
        applies if the series can end early, or to a `ready_only` start after the first round.
        """
        must_wait = _series_of(race).end_early or (ready_only and race.series_round.position != 1)
        if must_wait and race.games.count() == 2:
            others = race.games.exclude(user=race.host_id)
            if not all(map(readiness.is_ready_and_present, others)):
                raise NoPlayers(gettext("Between two players, a round waits until both are ready."))

    def gives_hints(self, race: Race) -> bool:
        return False

    def notice_subject(self, race: Race, title: Translatable) -> Subject:
        series = notices.subject_of(_series_of(race).id)
        title = interpolate_lazy(
            gettext_lazy("round %(number)s of %(series)s"),
            number=race.series_round.number,
            series=series.title,
        )
        return Subject(title, series.path, [race.id, *series.ids])

    def result_notice_key(self, race: Race) -> str:
        return f"result {race.series_round.series_id}"

    def post_bulletins(self, race: Race) -> None:
        post_bulletin(_series_of(race), *(race.leavers or ()))

    def owns(self, race: Race) -> bool:
        return isinstance(policy_of(race), SeriesPolicy)  # Other kinds of series subclass this.

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        if not self.owns(race):
            return {"series": None, "void": False}
        return {"series": race.series_round.series_id, "void": _is_void(race)}


def _series_of(race: Race) -> Series:
    return race.series_round.series


def _is_void(race: Race) -> bool:
    return race.id in _series_of(race).void
