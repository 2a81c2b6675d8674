from games.infra.discovery import FeatureConfig


class ClubsConfig(FeatureConfig):
    default = True
    name = "games.competitions.clubs"
