"""The sentences that explain the engine's reasons for refusing a move, a seed or a replay."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from games.engine.errors import Reason

from .cards import rank_name, the_card

_MOVES = {
    "no_base": gettext_lazy(
        "Choose the base first: play the outer card of one of the fans to a foundation."
    ),
    "empty_stock": gettext_lazy("The stock is empty, so there is no card to draw."),
    "same_pile": gettext_lazy("A pile cannot move onto itself."),
    "no_redeals_left": gettext_lazy("You have used your one redeal."),
    "stock_not_empty": gettext_lazy("You can redeal only when the stock is empty."),
    "nothing_to_redeal": gettext_lazy("The waste is empty, so there is nothing to redeal."),
    "empty_waste": gettext_lazy("The waste is empty."),
    "empty_reserve": gettext_lazy("The reserve is empty."),
    "one_reserve": gettext_lazy("Demon has one reserve pile, r1."),
    "pile_into_space": gettext_lazy(
        "A space never takes a tableau pile: fill it from the reserve, or later the waste."
    ),
    "waste_into_space": gettext_lazy(
        "A space takes a waste card only once the whole reserve is empty."
    ),
    "game_ended": gettext_lazy("The game has ended."),
    "undo_off": gettext_lazy("Undo is off in this race."),
    "nothing_to_undo": gettext_lazy("There is no move to undo."),
    "undo_after_reveal": gettext_lazy(
        "In this race you cannot undo a move that turned a card over."
    ),
    "restart_off": gettext_lazy("Restart is off in this race."),
    "nothing_to_restart": gettext_lazy("There is no move to take back."),
    "empty_pile": gettext_lazy("Tableau pile %(number)s is empty."),
    "empty_fan": gettext_lazy("Fan %(number)s is empty."),
    "not_next_in_suit": gettext_lazy("Foundations rise in suit: %(wanted)s comes before %(card)s."),
    # Translators: %(card)s has its article, as in "the 9 of clubs". %(rank)s has none.
    "not_base_rank": gettext_lazy(
        "A foundation starts with the base rank, %(rank)s, so %(card)s must wait."
    ),
    # Translators: %(card)s has its article, as in "the 9 of clubs". %(rank)s has none.
    "takes_black": gettext_lazy(
        "%(card)s takes only a black %(rank)s: one rank lower, of the other colour."
    ),
    # Translators: %(card)s has its article, as in "the 9 of clubs". %(rank)s has none.
    "takes_red": gettext_lazy(
        "%(card)s takes only a red %(rank)s: one rank lower, of the other colour."
    ),
    "whole_pile": gettext_lazy("Only a whole pile moves, and this one starts with %(card)s."),
    "not_a_move": gettext_lazy(
        "%(text)s is not a move. Write FROM-TO (from r1-r4, t1-t4 or w, to t1-t4 or f), or draw, "
        "redeal, undo, restart or stop."
    ),
}
_SEEDS = {
    "bad_pysol_number": gettext_lazy(
        "After 'pysol:' comes a game number of 1 to 20 digits, as in pysol:123."
    ),
    "seed_characters": gettext_lazy("A seed cannot hold control characters or broken Unicode."),
    "unnormalized_pysol_number": gettext_lazy(
        "After 'pysol:' comes a game number of 1 to 20 digits with no leading zero."
    ),
    "unsupported_pysol_number": gettext_lazy(
        "PySolFC's 'ms' games from %(first)s up have a shuffle that is not offered here. The game "
        "number without 'ms' is another deal."
    ),
    "seed_length": gettext_lazy("A seed is 1 to %(limit)s characters long, not %(length)s."),
}
_REPLAYS = {
    "not_a_key_set": gettext_lazy("This is not a JWK set, such as /api/v1/keys gives."),
    "damaged_keys": gettext_lazy("No key in this JWK set has a whole public key in its 'x'."),
    "list_of_replays": gettext_lazy(
        "This is a list of replays. `duchess verify` checks each of them."
    ),
    "is_bundle": gettext_lazy(
        "This is a bundle of a season or a tournament. `duchess verify` checks it."
    ),
    "bad_bundle_field": gettext_lazy(
        "The bundle’s %(field)s is missing, or is not as it should be."
    ),
    "file_too_large": gettext_lazy("The file is over 16 MiB, which no replay is."),
    "nested_too_deeply": gettext_lazy("The JSON is nested too deeply."),
    "number_too_long": gettext_lazy("The JSON holds a number that is too long."),
    "cut_off": gettext_lazy(
        "The file is cut off: it ends in the middle of the JSON. Download it again."
    ),
    "empty_file": gettext_lazy("The file is empty."),
    "is_pdf": gettext_lazy("The file looks like a PDF, not JSON."),
    "is_zip": gettext_lazy("The file looks like a zip archive, not JSON."),
    "is_gzip": gettext_lazy("The file looks like a gzip archive, not JSON."),
    "is_image": gettext_lazy("The file looks like an image, not JSON."),
    "is_rich_text": gettext_lazy("The file looks like a rich-text document, not JSON."),
    "is_markup": gettext_lazy("The file looks like a web page or XML, not JSON."),
    "commitment_mismatch": gettext_lazy("The seed does not match the commitment."),
    "ends_before_start": gettext_lazy("The race ends before it starts."),
    "no_format": gettext_lazy("This is JSON, but not a replay: it has no format of %(format)s."),
    "wrong_format": gettext_lazy("The format is %(found)s, not %(format)s."),
    "player_count": gettext_lazy("A replay has 1 to %(limit)s players."),
    "not_unicode": gettext_lazy(
        "The file is not UTF-8 or UTF-16 text (see byte %(byte)s). Save it as UTF-8."
    ),
    "not_json": gettext_lazy("The file is not JSON: see line %(line)s, column %(column)s."),
    "duplicate_key": gettext_lazy("The file has a duplicate key, %(key)s."),
    "fraction": gettext_lazy("A replay holds whole numbers only, not %(number)s."),
    "missing_field": gettext_lazy("The replay has no %(field)s."),
    "needs_text": gettext_lazy("The replay needs text for %(field)s."),
    "needs_number": gettext_lazy("The replay needs a whole number for %(field)s."),
    "needs_list": gettext_lazy("The replay needs a list for %(field)s."),
    "needs_object": gettext_lazy("The replay needs an object for %(field)s."),
    "bad_choice": gettext_lazy("The replay's %(field)s must be one of %(choices)s."),
    "needs_timed_move": gettext_lazy("%(field)s must be a move and its time in ms."),
    "time_backwards": gettext_lazy("Time runs backwards, from %(before)s ms to %(after)s ms."),
    "after_the_end": gettext_lazy("The move comes at %(ms)s ms, after the race ended."),
    "wrong_result": gettext_lazy(
        "The replay gives %(field)s as %(claimed)s, but the moves give %(actual)s."
    ),
}
SENTENCES = _MOVES | _SEEDS | _REPLAYS

_NAMED_VALUES = {"card": the_card, "wanted": the_card, "rank": rank_name}


def explain(reason: Reason) -> str:
    """Return a reason's sentence. If it has a second reason as `also`, that sentence follows."""
    values = {name: _NAMED_VALUES.get(name, str)(value) for name, value in reason.values.items()}
    sentence = str(SENTENCES[reason.code]) % values
    if "card" in values:
        sentence = capfirst(sentence)
    also = reason.values.get("also")
    return f"{sentence} {explain(also)}" if also else sentence
