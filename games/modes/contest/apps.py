from games.infra.discovery import FeatureConfig


class ContestConfig(FeatureConfig):
    default = True
    name = "games.modes.contest"
