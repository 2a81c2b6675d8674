"""A club night for tests: a series whose host does not play, run through the services."""

from games.accounts import services as accounts
from games.modes.series import services as series
from games.modes.series.selectors import series_view
from games.races import lobby

from .services import finish_in_order, view


class Night:
    def __init__(self, clock, names="Ann Bob Cat", rounds=3, seats=None, deal=None, **options):
        self.clock, self.host = clock, accounts.create_guest("Host")
        self.users = [accounts.create_guest(name) for name in names.split()]
        race_options = {"seats": seats or len(self.users), "countdown_s": 0}
        self.id = series.create_series(
            self.host, rounds, deal or {}, race_options, play=False, **options
        ).id
        for user in self.users:
            lobby.join(self.race_id, user)

    def view(self):
        return series_view(series.advance_series(self.id), "")

    @property
    def race_id(self):
        return self.view()["races"][-1]

    def seated(self):
        return [player["user"]["name"] for player in view(self.race_id)["players"]]

    def play(self, *order):
        race_id = self.race_id
        for user in order:
            lobby.set_ready(race_id, user)
        lobby.start(race_id, self.host, ready_only=True)
        finish_in_order(race_id, order, self.clock)
        return race_id

    def table(self):
        rows = self.view()["standings"]
        return [(row["place"], row["user"]["name"], row["points"]) for row in rows]
