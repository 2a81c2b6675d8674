"""The names of cards and of the two games. js/lib/cards.js has the browser's."""

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.engine.cards import Card

_RANKS = {
    "A": gettext_lazy("Ace"),
    "J": gettext_lazy("Jack"),
    "Q": gettext_lazy("Queen"),
    "K": gettext_lazy("King"),
}
_SUITS = {
    "C": gettext_lazy("clubs"),
    "D": gettext_lazy("diamonds"),
    "H": gettext_lazy("hearts"),
    "S": gettext_lazy("spades"),
}
# Each rank has its own phrase, because in many languages the article depends on it.
_WITH_ARTICLE = {
    "A": gettext_lazy("the Ace of %(suit)s"),
    "J": gettext_lazy("the Jack of %(suit)s"),
    "Q": gettext_lazy("the Queen of %(suit)s"),
    "K": gettext_lazy("the King of %(suit)s"),
}
_VARIANTS = {"duchess": pgettext_lazy("game", "Duchess"), "demon": pgettext_lazy("game", "Demon")}


def rank_name(rank: str) -> str:
    return str(_RANKS.get(rank, rank.replace("T", "10")))


def the_card(card: Card) -> str:
    """Name a card for use in a sentence, as in "the 9 of clubs"."""
    phrase = _WITH_ARTICLE.get(card[0]) or gettext("the %(number)s of %(suit)s")
    return phrase % {"number": rank_name(card[0]), "suit": _SUITS[card[1]]}


def variant_name(variant: str) -> str:
    return str(_VARIANTS[variant])
