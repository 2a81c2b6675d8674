"""The strategy guide's words for each habit. A habit's code is also its lesson's anchor."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy

from games.engine.habits import Habit
from games.errors import Translatable


class Advice(NamedTuple):
    title: Translatable
    words: Translatable


ADVICE = {
    Habit.BASE: Advice(
        gettext_lazy("The base"),
        gettext_lazy(
            "Your first move costs you most. Before you choose, look for follow-up cards, and at "
            "what each base uncovers."
        ),
    ),
    Habit.FANS: Advice(
        gettext_lazy("The fans"),
        gettext_lazy(
            "Your choices about the fans cost you most. Before you play the waste or draw, look "
            "for a fan card that needs the place."
        ),
    ),
    Habit.SPACES: Advice(
        gettext_lazy("Spaces"),
        gettext_lazy(
            "Making and filling spaces costs you most. A space can wait until you know which card "
            "is most in the way."
        ),
    ),
    Habit.REDEAL: Advice(
        gettext_lazy("The redeal"),
        gettext_lazy(
            "The redeal and the second pass cost you most. A card that you draw past then is "
            "buried until everything above it has gone."
        ),
    ),
}
