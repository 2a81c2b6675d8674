from games.infra.discovery import FeatureConfig


class RematchConfig(FeatureConfig):
    default = True
    name = "games.modes.rematch"
