"""The shape of each request. What it may do is for the services to say."""

from typing import Any

from rest_framework import serializers

from api.common.fields import Flag, OneOf, Seed, Text, Whole
from games.engine.game import UndoRule
from games.engine.variants import VARIANTS
from games.engine.views import Json
from games.models import Race, Series
from games.models.deals import Difficulty
from games.models.users import Scope


class Shape(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> Json:
        shape = cls(data=data)
        shape.is_valid(raise_exception=True)
        return dict(shape.validated_data)

    @classmethod
    def ignored_in(cls, data: Json) -> list[str]:
        """The names of the fields that have no effect, with a dot in those of a nested object."""
        names = []
        for name, value in data.items():
            field = cls._declared_fields.get(name)
            if field is None:
                names.append(name)
            elif isinstance(field, Shape) and isinstance(value, dict):
                names += [f"{name}.{inner}" for inner in field.ignored_in(value)]
        return names


class AsksForToken(Shape):
    scopes = serializers.ListField(
        child=OneOf(Scope.values),
        min_length=1,
        max_length=len(Scope.values),
        required=False,
        allow_null=True,
        help_text="What the token may do. Without them, everything.",
    )


class NewGuest(AsksForToken):
    name = Text(required=False, allow_null=True, help_text="1 to 24 characters, or we pick one.")


class Rename(Shape):
    name = Text()


class Credentials(AsksForToken):
    name = Text(max_length=200)
    password = Text(max_length=1024)


class NewUser(Credentials):
    bot = Flag(required=False)


class NewPassword(Shape):
    password = Text(max_length=1024)
    new_password = Text(max_length=1024)


class Confirmation(Shape):
    password = Text(max_length=1024, required=False, help_text="A guest has none.")


class NewToken(Shape):
    name = Text(help_text="1 to 60 characters, to know it by.")
    scopes = serializers.ListField(child=OneOf(["read", "play"]), min_length=1, max_length=2)


class NewDeal(Shape):
    variant = OneOf(VARIANTS, required=False)
    seed = Seed(required=False, allow_null=True, help_text="Without one, the deal is sealed.")
    winnable = Flag(required=False, help_text="Ask for a sealed deal that the solver has won.")
    difficulty = OneOf(
        Difficulty.values, required=False, allow_null=True, help_text="Implies `winnable`."
    )

    def validate(self, attrs: Json) -> Json:
        is_given = attrs.get("seed") is not None or attrs.get("deal") is not None
        for name in ("winnable", "difficulty"):
            if attrs.get(name) and is_given:
                raise serializers.ValidationError(
                    {name: "Only a new sealed deal can be chosen for this."}
                )
        return attrs


DEAL_FIELDS = ("variant", "seed", "winnable", "difficulty")


def _option(name: str, help_text: str) -> Whole:
    lowest, highest = Race.LIMITS[name]
    default = Race._meta.get_field(name).default  # type: ignore[union-attr]
    return Whole(min_value=lowest, max_value=highest, default=default, help_text=help_text)


class GameChoice(Shape):
    race = Text(help_text="A finished race's id.")
    user = Text(help_text="The id of one of its players.")


class Practice(GameChoice):
    seq = Whole(
        min_value=0, max_value=5000, help_text="How many of their moves to copy, at time 0."
    )


class RaceOptions(NewDeal):
    open_boards = Flag(
        default=False, help_text="Show spectators the cards. Such a race is never rated."
    )
    play = Flag(default=True, help_text="Whether the host takes a seat.")
    seats = _option("seats", "One seat is a solo game.")
    countdown_s = _option("countdown_s", "From everyone being ready to the start.")
    time_limit_s = _option("time_limit_s", "From the start to the deadline.")
    grace_s = _option("grace_s", "The time left to others after the first win.")
    idle_s = _option(
        "idle_s", "Once a person's game has ended, the race finishes if nobody moves for this long."
    )
    undo = OneOf(UndoRule, default="full")
    public = Flag(default=False, help_text="Whether it is listed, or reached by link only.")


class NewRace(RaceOptions):
    deal = Text(required=False, allow_null=True, help_text="An id, in place of variant and seed.")
    practice = Practice(
        required=False, allow_null=True, help_text="Makes it a solo race on that deal."
    )
    ghost = GameChoice(
        required=False,
        allow_null=True,
        help_text="Makes it a solo race against that game, by default under the same `undo` and "
        "`time_limit_s`.",
    )

    def validate(self, attrs: Json) -> Json:
        if attrs.get("deal") is not None and (attrs.get("seed") is not None or "variant" in attrs):
            raise serializers.ValidationError(
                {"deal": "Give a deal, or a variant and seed; not both."}
            )
        given = {name for name in ("practice", "ghost", "deal", *DEAL_FIELDS) if attrs.get(name)}
        if (sources := given & {"practice", "ghost"}) and len(given) > 1:
            problem = "It settles the deal, so name no other."
            raise serializers.ValidationError(dict.fromkeys(sorted(sources), problem))
        return super().validate(attrs)

    @classmethod
    def ignored_in(cls, data: Json) -> list[str]:
        settled = Race.SOLO if data.get("practice") or data.get("ghost") else {}
        overruled = [name for name, value in settled.items() if data.get(name, value) != value]
        return super().ignored_in(data) + overruled


class NewSeries(RaceOptions):
    seed = None  # type: ignore[assignment]
    rounds = Whole(min_value=1, max_value=Series.MAX_ROUNDS)
    name = Text(required=False, allow_null=True, help_text="Up to 60 characters.")
    end_early = Flag(
        default=False, help_text="Finish once the leader cannot be caught, as in a best of three."
    )

    def validate(self, attrs: Json) -> Json:
        for name in ("seed", "deal", "practice", "ghost"):
            if self.initial_data.get(name) is not None:
                raise serializers.ValidationError({name: "Each round has a new sealed deal."})
        return attrs


class Admission(Shape):
    user = Text(help_text="The id of someone in `asking` or `removed`.")


class RoundChoice(Shape):
    race = Text(help_text="The id of one of `races`.")


class Start(Shape):
    ready_only = Flag(
        default=False, help_text="Leave out the players who are not ready, but for the host."
    )


class NewBot(Shape):
    level = Whole(min_value=1, max_value=5)


class Ready(Shape):
    ready = Flag(default=True)
    while_connected = Flag(
        default=False, help_text="Stop being ready soon after your last socket on the race closes."
    )


class Leave(Shape):
    user = Text(
        required=False,
        allow_null=True,
        allow_blank=False,
        help_text="For the host: whom to remove.",
    )


class LeaveRace(Leave):
    stay_host = Flag(default=False, help_text="For the host: give up your seat alone.")


class NewMove(Shape):
    seq = Whole(min_value=0, max_value=2**53, help_text="One more than the game's.")
    move = Text(help_text="From `legal`, or `undo`, `restart` or `stop`.")


class SocketAuth(Shape):
    token = Text()
