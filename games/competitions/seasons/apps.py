from games.infra.discovery import FeatureConfig


class SeasonsConfig(FeatureConfig):
    default = True
    name = "games.competitions.seasons"
