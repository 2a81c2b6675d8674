"""What sets a night apart from an ordinary series, and its rounds from that series' rounds."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.competitions.clubs import selectors as clubs
from games.competitions.clubs.models import Club
from games.engine.views import Json
from games.errors import Forbidden
from games.models import Race, User
from games.modes.series.kinds import SeriesKind, register_kind
from games.modes.series.models import Series
from games.modes.series.policy import SeriesPolicy
from games.notices.kinds import Subject, interpolate_lazy
from games.races.kinds import register

from .locking import post_bulletin
from .models import Season

NIGHT = "night"
# If nobody is ready after a break, they may all be having tea.
_LONG_BREAK, _LONG_BREAKS = timedelta(minutes=10), 2


@register
class NightRoundPolicy(SeriesPolicy):
    kind = NIGHT

    def may_see(self, race: Race, viewer: User | None) -> bool:
        club = Club.objects.filter(seasons__nights__series__round=race.id).first()
        return club is not None and clubs.may_see(club, viewer.id if viewer else None)


@register_kind
class NightKind(SeriesKind):
    """The series of a season's night. One that nobody came to may have been replaced since."""

    name = NIGHT
    admits_latecomers = True
    ends_with_its_host = replays_after_the_end = False

    def readers(self, series: Series) -> Collection[str] | None:
        season = _season_of(series)
        return clubs.readers_of(season.club) if season else ()

    def may_host(self, series: Series, user: User) -> bool:
        season = _season_of(series)
        return season is not None and clubs.is_organiser(season.club, user.id)

    def check_entry(self, series: Series, user: User) -> None:
        if season := _season_of(series):
            clubs.require_member(season.club, user.id)

    def check_change(self, series: Series) -> None:
        raise Forbidden(gettext("A night is moved on its season’s page."))

    def next_round_at(self, series: Series) -> datetime | None:
        season = _season_of(series)
        break_s = season.break_s if season else None
        return clock.now() + timedelta(seconds=break_s) if break_s else None

    def second_chance_at(self, series: Series, misses: int) -> datetime | None:
        is_unhosted = self.next_round_at(series) is not None
        return clock.now() + _LONG_BREAK if is_unhosted and misses <= _LONG_BREAKS else None

    def notice_subject(self, series: Series, usual: Subject) -> Subject:
        season = _season_of(series)
        if season is None:
            return usual._replace(path=None)
        title = interpolate_lazy(gettext_lazy("club night %(number)s"), number=series.night.number)
        return Subject(title, usual.path, [series.id, season.id, season.club_id])

    def post_bulletins(self, series: Series) -> None:
        if season := _season_of(series):
            post_bulletin(season)

    def describe(self, series: Series) -> Json:
        season = _season_of(series)
        if season is None:
            return {}
        return {
            "night": {"club": season.club_id, "season": season.id, "number": series.night.number}
        }


def _season_of(series: Series) -> Season | None:
    return Season.objects.select_related("club").filter(nights__series=series).first()
