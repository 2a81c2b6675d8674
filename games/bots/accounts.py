"""The house bots' users, and their fixed places on the bots' ladder."""

from django.db.models import QuerySet

from games.infra.locks import named_lock
from games.models import User
from games.ratings.selectors import anchors
from games.ratings.services import set_anchor

from .levels import LEVELS


def bots_of(level: int) -> QuerySet[User]:
    """Return the users of a level, oldest first. There are several if a race has seated twins."""
    return User.objects.filter(house_level=level).order_by("created_at")


def create_bot(level: int, twins: int = 0) -> User:
    name = f"{LEVELS[level].title}{f' {twins + 1}' if twins else ''} (level {level})"
    bot = User(name=name, bot=True, house_level=level)
    bot.handle = f"house {bot.id}"
    bot.set_unusable_password()
    bot.save(force_insert=True)
    return bot


def anchor_the_ladder() -> None:
    """Put one bot of each level on the bots' ladder at its measured rating, unless it is there."""
    wanted = {level: each.rating for level, each in LEVELS.items()}
    if dict(anchors().values_list("user__house_level", "shown")) == wanted:
        return
    with named_lock("house bots"):
        for level, rating in wanted.items():
            bots = bots_of(level)
            bot = bots.filter(rating__isnull=False).first() or bots.first() or create_bot(level)
            set_anchor(bot.id, rating)
