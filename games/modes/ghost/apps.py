from games.infra.discovery import FeatureConfig


class GhostConfig(FeatureConfig):
    default = True
    name = "games.modes.ghost"
