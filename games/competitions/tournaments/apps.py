from games.infra.discovery import FeatureConfig


class TournamentsConfig(FeatureConfig):
    default = True
    name = "games.competitions.tournaments"
