from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games.competitions.clubs.models import Club
from games.competitions.clubs.selectors import may_see
from games.engine.views import Json
from games.errors import Translatable
from games.models import Game, Race, User
from games.notices.kinds import Subject
from games.races.kinds import policy_of, register
from games.races.policies import Duel


@register
class TournamentPolicy(Duel):
    """A race of a knockout's match, or of an arena."""

    kind = "tournament"
    details = "leg__match"
    no_host_error = gettext_lazy(
        "In a tournament, nobody can start the race, remove a player or seat a bot."
    )
    sends_cancel_notice = False  # the tournament says what follows from it

    def owns(self, race: Race) -> bool:
        return isinstance(policy_of(race), TournamentPolicy)

    def notice_subject(self, race: Race, title: Translatable) -> Subject:
        return Subject(title, f"/races/{race.id}", [race.id, race.leg.match.tournament_id])

    def result_notice_key(self, race: Race) -> str:
        return f"result {race.leg.match.tournament_id}"

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"tournament": race.leg.match.tournament_id if self.owns(race) else None}


@register
class ClubTournamentPolicy(TournamentPolicy):
    kind = "club_tournament"

    def may_see(self, race: Race, viewer: User | None) -> bool:
        club = Club.objects.get(tournaments__matches__legs=race.id)
        return may_see(club, viewer.id if viewer else None)
