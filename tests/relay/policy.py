from games.races.kinds import Policy, register


@register
class RelayPolicy(Policy):
    """A race that only its team may see. A user is in the team if their name begins with its."""

    kind = "relay"
    details = "relay"

    def may_see(self, race, viewer):
        return viewer is not None and viewer.name.startswith(race.relay.team)

    def is_rated(self, race):
        return True

    def describe(self, race, games):
        return {"team": race.relay.team if self.owns(race) else None}
