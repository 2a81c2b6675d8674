"""The ladder of house bots, and the practice rating that races against them give."""

from games.bots.levels import LEVELS
from games.engine.ratings import Skill, rate_duel
from games.engine.views import Json

from .models import PlayedGame, Standing

_SIGMA_OF_A_BOT = 25  # A bot's rating is measured, and no race changes it.


def climb(standing: Standing, played: PlayedGame, *, is_held: bool) -> None:
    """Apply one race against a bot to the standing, and note its effect on `played`. Save neither.

    A tie or a held win changes nothing.
    """
    assert played.bot_level is not None
    before = after = standing.skill
    played.climbed_a_rung = False
    if played.beat_bot is not None and not (played.beat_bot and is_held):
        bot = Skill(LEVELS[played.bot_level].rating, _SIGMA_OF_A_BOT)
        after = rate_duel(before, bot)[0] if played.beat_bot else rate_duel(bot, before)[1]
        races, wins = standing.rungs.get(str(played.bot_level), (0, 0))
        played.climbed_a_rung = played.beat_bot and played.bot_level == standing.climbed + 1
        standing.climbed += played.climbed_a_rung
        standing.rungs[str(played.bot_level)] = [races + 1, wins + played.beat_bot]
        standing.mu, standing.sigma = after.mu, after.sigma
    played.rating_before, played.rating_after = before.shown, after.shown


def ladder_view(standing: Standing) -> Json:
    rungs = [
        {"level": level, "rating": bot.rating}
        | dict(zip(("races", "wins"), standing.rungs.get(str(level), (0, 0)), strict=True))
        for level, bot in LEVELS.items()
    ]
    skill = standing.skill
    return {
        "rating": skill.shown if skill.races else None,
        "provisional": skill.provisional,
        "next": standing.climbed + 1 if standing.climbed < len(LEVELS) else None,
        "rungs": rungs,
    }
