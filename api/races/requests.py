"""Request serializers for the routes of races."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from django.utils.translation import gettext
from rest_framework import serializers

from api.common.fields import Flag, Moment, OneOf, Text, Whole
from api.common.shapes import Body
from api.deals.requests import DEAL_FIELDS, NewDeal
from games.engine.game import UndoRule
from games.engine.views import Json
from games.errors import Translatable
from games.models import Race

# The fields of a new race that name a finished game to take the deal from. Each maps to a function
# that creates the race from its host, the field's value and the request's options.
race_sources: dict[str, Callable[..., Race]] = {}


def race_option(name: str, help_text: str, default: int | None = None) -> Whole:
    lowest, highest = Race.LIMITS[name]
    default = default or Race._meta.get_field(name).default  # type: ignore[union-attr]
    return Whole(min_value=lowest, max_value=highest, default=default, help_text=help_text)


class GameChoice(Body):
    race = Text(help_text="A finished race's id.")
    user = Text(help_text="The id of one of its players.")


class RaceOptions(NewDeal):
    open_boards = Flag(
        default=False, help_text="Show spectators the cards. Such a race is never rated."
    )
    play = Flag(default=True, help_text="Whether the host takes a seat.")
    seats = race_option("seats", "One seat is a solo game.")
    countdown_s = race_option("countdown_s", "From everyone being ready to the start.")
    time_limit_s = race_option("time_limit_s", "From the start to the deadline.")
    grace_s = race_option("grace_s", "The time left to others after the first win.")
    idle_s = race_option(
        "idle_s", "Once a person's game has ended, the race finishes if nobody moves for this long."
    )
    undo = OneOf(UndoRule, default="full")
    public = Flag(default=False, help_text="Whether it is listed, or reached by link only.")


def split_options(body: Json) -> tuple[Json, Json]:
    """Pop the deal's options and the race's options from `body`, and return the two dicts."""
    of_deal, of_race = (
        {name: body.pop(name) for name in names if name in body}
        for names in (DEAL_FIELDS, Race.OPTIONS)
    )
    return of_deal, of_race


class SealedRaceOptions(RaceOptions):
    seed = None  # type: ignore[assignment]

    why_sealed: ClassVar[Translatable]

    def validate(self, attrs: Json) -> Json:
        reject_fields(self.initial_data, ["seed", *other_deal_fields()], self.why_sealed)
        return attrs


def other_deal_fields() -> list[str]:
    """List the fields that choose an existing deal."""
    return ["deal", *race_sources]


def reject_fields(data: Json, names: Iterable[str], why: Translatable) -> None:
    """Raise a validation error with the message `why` if any of these fields is set."""
    for name in names:
        if data.get(name) is not None and data[name] is not False:
            raise serializers.ValidationError({name: why})


def scheduled_at() -> Moment:
    return Moment(
        required=False,
        allow_null=True,
        help_text=f"Within {Race.MAX_DAYS_AHEAD} days, with a zone. The countdown begins then, "
        "with whoever is ready.",
    )


class NewRace(RaceOptions):
    scheduled_at = scheduled_at()
    deal = Text(required=False, allow_null=True, help_text="An id, in place of variant and seed.")

    example = {"seats": 1, "countdown_s": 0}

    @classmethod
    def add_source(cls, name: str, field: GameChoice, create: Callable[..., Race]) -> None:
        """Add a request field that picks a finished game, for a solo race on the same deal.

        When a request has the field, `create` is called to make the race.
        """
        cls.extend(None, **{name: field})
        race_sources[name] = create

    def validate(self, attrs: Json) -> Json:
        if attrs.get("deal") is not None and (attrs.get("seed") is not None or "variant" in attrs):
            raise serializers.ValidationError(
                {"deal": gettext("Give a deal, or a variant and seed; not both.")}
            )
        given = {name for name in (*other_deal_fields(), *DEAL_FIELDS) if attrs.get(name)}
        if (sources := given & race_sources.keys()) and len(given) > 1:
            problem = gettext("It settles the deal, so name no other.")
            raise serializers.ValidationError(dict.fromkeys(sorted(sources), problem))
        return super().validate(attrs)

    @classmethod
    def ignored_in(cls, data: Json) -> list[str]:
        settled = Race.SOLO if any(map(data.get, race_sources)) else {}
        overruled = [name for name, value in settled.items() if data.get(name, value) != value]
        return super().ignored_in(data) + overruled


class Start(Body):
    ready_only = Flag(
        default=False, help_text="Leave out the players who are not ready, but for the host."
    )

    example = {"ready_only": False}


class Ready(Body):
    ready = Flag(default=True)
    while_connected = Flag(
        default=False, help_text="Stop being ready soon after your last socket on the race closes."
    )

    example = {"ready": True}


class Leave(Body):
    user = Text(
        required=False,
        allow_null=True,
        allow_blank=False,
        help_text="For the host: whom to remove.",
    )

    example = {"user": None}


class LeaveRace(Leave):
    stay_host = Flag(default=False, help_text="For the host: give up your seat alone.")

    example = {"user": None}


class NewMove(Body):
    seq = Whole(min_value=0, max_value=2**53, help_text="One more than the game's.")
    move = Text(help_text="From `legal`, or `undo`, `restart` or `stop`.")

    example = {"seq": 1, "move": "r3-f"}
