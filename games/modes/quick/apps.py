from games.infra.discovery import FeatureConfig


class QuickConfig(FeatureConfig):
    default = True
    name = "games.modes.quick"
