"""Creating and answering challenges. Each pair of users has one lock for all of this."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from games import clock
from games.accounts.selectors import has_blocked, may_be_rated
from games.deals.pool import check_order, order_deal
from games.engine.views import Json
from games.errors import ChallengeClosed, Forbidden, Invalid, RateLimited, Translatable
from games.infra import bulletins
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.models import User
from games.races import lobby
from games.ratings.selectors import anchors

from . import notices
from .models import Challenge
from .policy import ChallengePolicy
from .selectors import challenge_view, get_challenge

CHALLENGES = windows.Window(
    gettext_noop("Too many challenges: the limit is %(rate)s."),
    "20 per minute",
    "1200 per 10 minutes",
)
UNANSWERED_CHALLENGES = windows.Window(
    gettext_noop("Too many challenges that this player has not accepted: the limit is %(rate)s."),
    "10 per hour",
)

LIFETIME = timedelta(minutes=10)
LOBBY_MS = 10 * 60 * 1000
_LEAST_FOR_ANCHORS = {"time_limit_s": 600, "idle_s": 120}
MAX_OPEN, MAX_OPEN_FOR_GUESTS = 50, 20  # open challenges to one player

Status = Challenge.Status
_DEFAULT_DEAL = {"variant": "duchess", "seed": None, "winnable": False, "difficulty": None}
_ALREADY_CLOSED: dict[str, Translatable] = {
    Status.ACCEPTED: gettext_lazy("This challenge has been accepted."),
    Status.DECLINED: gettext_lazy("This challenge has been declined."),
    Status.WITHDRAWN: gettext_lazy("This challenge has been withdrawn."),
    Status.EXPIRED: gettext_lazy("This challenge has expired."),
}


def create_challenge(
    sender: User, recipient: User, deal_options: Json, race_options: Json, *, rated: bool = False
) -> Challenge:
    """Create a challenge, or return the sender's identical open challenge to this recipient.

    If the open challenge has different options, it is withdrawn and replaced.
    A house bot accepts at once.
    """
    CHALLENGES.spend(sender.id)
    deal_options = _DEFAULT_DEAL | deal_options
    check_order(**deal_options)
    terms: Json = {"rated": rated, "deal_options": deal_options, "race_options": race_options}
    with _lock_pair(sender.id, recipient.id):
        check_players(sender, recipient)
        if rated and recipient.house_level:
            _check_terms_of_anchor(recipient, deal_options, race_options)
        elif rated and not may_be_rated(sender, recipient):
            raise Invalid(
                {
                    "rated": [
                        gettext("A rated race is between two accounts: both people, or both bots.")
                    ]
                }
            )
        earlier = _open(sender, recipient).first()
        is_current = earlier and earlier.current_status == Status.OPEN
        if earlier and is_current and all(getattr(earlier, name) == terms[name] for name in terms):
            return earlier
        UNANSWERED_CHALLENGES.spend(f"{sender.id} {recipient.id}")
        if earlier:
            _close(earlier, Status.WITHDRAWN)
        _refuse_if_too_many_open(recipient, sender)
        challenge = Challenge.objects.create(
            sender=sender, recipient=recipient, expires_at=clock.now() + LIFETIME, **terms
        )
        if recipient.house_level:
            return accept(challenge.id, recipient)
        _announce(challenge)
    return challenge


def _check_terms_of_anchor(bot: User, deal_options: Json, race_options: Json) -> None:
    """Refuse a rated race on terms that would make a house bot weaker than its rating."""
    if not anchors().filter(user=bot).exists():
        raise Invalid({"to": [gettext("That house bot is not on the bots’ ladder.")]})
    is_hurried = any(race_options[name] < least for name, least in _LEAST_FOR_ANCHORS.items())
    if is_hurried or deal_options != _DEFAULT_DEAL:
        problem = gettext(
            "A rated race against a house bot is Duchess, on an ordinary shuffle, with "
            "time_limit_s at least %(time_limit_s)s and idle_s at least %(idle_s)s."
        )
        raise Invalid({"rated": [problem % _LEAST_FOR_ANCHORS]})


def check_players(sender: User | None, recipient: User) -> None:
    """Refuse unless `sender` may challenge `recipient`. A sender of None is a new guest."""
    if recipient == sender:
        raise Invalid({"to": [gettext("You cannot challenge yourself.")]})
    if recipient.house_level and not (sender and sender.bot):
        raise Invalid(
            {
                "to": [
                    gettext("Only a bot can challenge a house bot. Seat it in a race of your own.")
                ]
            }
        )
    if sender and has_blocked(sender.id, recipient.id):
        raise Forbidden(gettext("You have blocked this player. Unblock them first."))
    # Both cases get the same message, so that nobody learns that they are blocked.
    is_open = recipient.is_active and recipient.takes_challenges
    if not is_open or (sender and has_blocked(recipient.id, sender.id)):
        raise Forbidden(gettext("This player is not taking challenges."))


def accept(challenge_id: str, user: User) -> Challenge:
    """Accept a challenge and create its race, with both players seated and neither ready."""
    with _answering(challenge_id, user, Status.ACCEPTED) as challenge:
        if challenge.status == Status.OPEN:
            sender = challenge.sender
            if not sender.is_active or has_blocked(sender.id, user.id):
                raise ChallengeClosed
            challenge.race = lobby.create_race(
                sender,
                order_deal(**challenge.deal_options)[0],
                others=[user],
                kind=ChallengePolicy.kind,
                rated=challenge.rated,
                due=clock.now_ms() + LOBBY_MS,
                **challenge.race_options,
            )
            # If the two challenged each other at the same time, they want only one race.
            if crossing := _open(user, sender).first():
                _close(crossing, Status.WITHDRAWN)
            UNANSWERED_CHALLENGES.forget(f"{sender.id} {user.id}")
    return challenge


def decline(challenge_id: str, user: User) -> Challenge:
    with _answering(challenge_id, user, Status.DECLINED) as challenge:
        return challenge


def withdraw(challenge_id: str, user: User) -> Challenge:
    with _answering(challenge_id, user, Status.WITHDRAWN) as challenge:
        return challenge


def close_all(challenges: QuerySet[Challenge], status: Challenge.Status) -> None:
    """Close each of these challenges that is still open, with this status."""
    for found in challenges.filter(status=Status.OPEN):
        with _lock_pair(found.sender_id, found.recipient_id):
            if (challenge := get_challenge(found.id)).status == Status.OPEN:
                _close(challenge, status)


def close_between(user: User, blocker: User) -> None:
    """Close the open challenges between two users, in both directions.

    The lock is taken before looking, so that a challenge that is being created is not missed.
    """
    with _lock_pair(user.id, blocker.id):
        close_all(_open(user, blocker), Status.DECLINED)
        close_all(_open(blocker, user), Status.WITHDRAWN)


def repost_bulletins(challenges: QuerySet[Challenge]) -> None:
    for challenge in challenges.filter(status=Status.OPEN):
        _post_bulletin(challenge)


def expire_challenges() -> None:
    if not clock.is_stopped():  # ending an outage extends challenges, so wait for that
        close_all(Challenge.objects.filter(expires_at__lte=clock.now()), Status.EXPIRED)


@contextmanager
def _answering(challenge_id: str, user: User, answer: Challenge.Status) -> Iterator[Challenge]:
    """Lock and yield the challenge, then set its status to `answer` unless it already has it."""
    found = get_challenge(challenge_id, user)
    if answer == Status.WITHDRAWN and user != found.sender:
        raise Forbidden(
            gettext("Only whoever sent a challenge can withdraw it. You can decline it.")
        )
    if answer != Status.WITHDRAWN and user != found.recipient:
        raise Forbidden(gettext("You cannot answer your own challenge, but you can withdraw it."))
    with _lock_pair(found.sender_id, found.recipient_id):
        challenge = get_challenge(challenge_id)
        status = challenge.current_status
        if status not in (Status.OPEN, answer):
            raise ChallengeClosed(_ALREADY_CLOSED[status])
        yield challenge
        if status == Status.OPEN:
            challenge.status = answer
            _save_and_post(challenge)


def _refuse_if_too_many_open(recipient: User, sender: User) -> None:
    """Refuse if the recipient has too many open challenges.

    Guests have a lower limit, so that throwaway guests cannot crowd out accounts.
    """
    waiting = recipient.challenges_received.filter(status=Status.OPEN).count()
    if waiting >= (MAX_OPEN_FOR_GUESTS if sender.guest else MAX_OPEN):
        raise RateLimited(gettext("This player has too many challenges to answer."), 60)


def _lock_pair(*user_ids: str) -> AbstractContextManager[None]:
    return named_lock(f"challenges {' '.join(sorted(user_ids))}")


def _open(sender: User, recipient: User) -> QuerySet[Challenge]:
    return sender.challenges_sent.filter(recipient=recipient, status=Status.OPEN)


def _close(challenge: Challenge, status: Challenge.Status) -> None:
    has_expired = challenge.current_status == Status.EXPIRED
    challenge.status = Status.EXPIRED if has_expired else status
    _save_and_post(challenge)


def _save_and_post(challenge: Challenge) -> None:
    challenge.save(update_fields=["status", "race"])
    _announce(challenge)


def _announce(challenge: Challenge) -> None:
    notices.notify_of_status(challenge)
    _post_bulletin(challenge)


def _post_bulletin(challenge: Challenge) -> None:
    players = bulletins.inboxes([challenge.sender_id, challenge.recipient_id])
    bulletins.post("challenge", challenge.id, players, challenge_view(challenge, origin=""))
