"""Drawing a knockout's bracket, and deciding its matches. Callers hold the tournament's lock."""

from django.db.models import F

from games.engine import brackets
from games.models import Race

from . import notices
from .legs import absentees
from .models import Entry, Leg, Match, Tournament
from .selectors import entries_by_seed


def draw(tournament: Tournament) -> None:
    """Fix the seeds. The bracket follows from them."""
    entries = entries_by_seed(tournament)
    for seed, entry in enumerate(entries, 1):
        entry.seed = seed
    tournament.entries.update(seed=None)
    Entry.objects.bulk_update(entries, ["seed"])


def settle(tournament: Tournament, match: Match, leg: Leg | None) -> None:
    """Count the race that has just ended, if any, and decide the match if it now can be."""
    if leg and leg.race.status == Race.Status.FINISHED:
        places = {game.user_id: game.place or 0 for game in leg.race.games.all()}
        leg.winner_id = brackets.race_winner(match.players, places)
        leg.save(update_fields=["winner"])
    entries = tournament.entries.filter(user__in=match.players, user__is_active=True)
    remaining = set(entries.filter(status=Entry.Status.PLAYING).values_list("user", flat=True))
    won = match.legs.exclude(winner=None).order_by("number").values_list("winner", flat=True)
    winner = brackets.match_winner(won, tournament.best_of)
    if winner and (winner in remaining or not remaining):
        _decide(tournament, match, winner, Match.Outcome.PLAYED)
    elif len(remaining) < 2:
        _walk_over(tournament, match, [each for each in match.players if each not in remaining])
    elif leg and not leg.winner_id and (absent := absentees(leg.race, match.players)):
        winner = _walk_over(tournament, match, absent)
        notices.notify_users(notices.ABSENT, tournament, {*absent} - {winner})


def add_matches(tournament: Tournament) -> bool:
    """Create the matches whose players are now known. Return whether the final has been decided."""
    entries = tournament.entries.exclude(seed=None).order_by("seed")
    seeded = list(entries.values_list("user", flat=True))
    made = {(each.round, each.position): each.winner_id for each in tournament.matches.all()}
    winners = {slot: winner for slot, winner in made.items() if winner}
    for slot, (first, *others) in brackets.bracket(seeded, winners).items():
        if slot not in made:
            match = Match(tournament=tournament, round=slot[0], position=slot[1], first_id=first)
            tournament.has_news = True
            if others:
                [match.second_id] = others
                match.save()
            else:
                _decide(tournament, match, first, Match.Outcome.BYE)
    return (brackets.count_rounds(len(seeded)), 1) in winners


def _walk_over(tournament: Tournament, match: Match, absent: list[str]) -> str:
    """Give the match to the player who is there, or to the better seed if neither is."""
    winner = next((each for each in match.players if each not in absent), match.first_id)
    _decide(tournament, match, winner, Match.Outcome.WALKOVER)
    notices.notify_users(notices.WALKOVER, tournament, {winner} - {*absent})
    return winner


def _decide(tournament: Tournament, match: Match, winner: str, outcome: Match.Outcome) -> None:
    match.winner_id, match.outcome = winner, outcome
    match.save()
    tournament.entries.filter(user=winner).update(points=F("points") + 1)
    tournament.has_news = True
