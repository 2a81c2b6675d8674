"""Rating calculation with openskill's Plackett-Luce model, on a scale like that of chess."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_RACES = 10
# Only this many races between the same players count within the window, so that two accounts
# cannot inflate a rating by racing each other repeatedly.
COUNTED_MEETINGS = 5
MEETINGS_WINDOW_MS = 30 * 24 * 60 * 60 * 1000

_MODEL = PlackettLuce(mu=1500, sigma=240, beta=120, tau=6)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


def rate_duel(winner: Skill, loser: Skill) -> tuple[Skill, Skill]:
    """Return the winner's and the loser's skills after one result, as against a bot or a puzzle."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in (winner, loser)]
    [won], [lost] = _MODEL.rate(teams)
    return Skill(won.mu, won.sigma, winner.races + 1), Skill(lost.mu, lost.sigma, loser.races + 1)


class Outcome(NamedTuple):
    user_id: str
    place: int
    best: int


class Change(NamedTuple):
    before: int
    after: int


class Ledger:
    """An in-memory record of players' skills, and of when each pair has raced.

    Rating a new race and rebuilding all ratings both use `record`, so they give the same results.
    """

    def __init__(self) -> None:
        self.skills: dict[str, Skill] = {}
        self.anchors: set[str] = set()  # the players whose ratings never move
        self.meetings: dict[frozenset[str], list[int]] = defaultdict(list)

    def record(self, starts_ms: int, outcomes: Sequence[Outcome]) -> dict[str, Change]:
        """Update the players' skills from a race, and return each one's rating change by user id.

        Return an empty dict if the race does not count, because nobody scored or because these
        players have met too often recently.
        """
        user_ids = [outcome.user_id for outcome in outcomes]
        meetings = self.meetings[frozenset(user_ids)]
        recent = sum(at > starts_ms - MEETINGS_WINDOW_MS for at in meetings)
        is_too_often = recent >= COUNTED_MEETINGS and not self._meets_nearest_anchor(user_ids)
        if is_too_often or not any(outcome.best for outcome in outcomes):
            return {}
        meetings.append(starts_ms)

        before = [self.skills.get(user_id, Skill()) for user_id in user_ids]
        teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        rated = _MODEL.rate(teams, ranks=[outcome.place for outcome in outcomes])
        changes = {}
        for user_id, old, [new] in zip(user_ids, before, rated, strict=True):
            now = old if user_id in self.anchors else new
            self.skills[user_id] = Skill(now.mu, now.sigma, old.races + 1)
            changes[user_id] = Change(old.shown, self.skills[user_id].shown)
        return changes

    def _meets_nearest_anchor(self, user_ids: Sequence[str]) -> bool:
        """Return whether one player meets the anchor nearest in rating, which always counts.

        A fast bot wins every tie on cards, so it would be overrated if it met only the strongest.
        """
        met, others = self.anchors.intersection(user_ids), {*user_ids} - self.anchors
        if len(met) != 1 or len(others) != 1:
            return False
        own = self.skills.get(others.pop(), Skill()).shown
        gaps = {each: abs(self.skills[each].shown - own) for each in self.anchors}
        return gaps[met.pop()] == min(gaps.values())
