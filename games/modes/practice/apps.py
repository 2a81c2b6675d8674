from games.infra.discovery import FeatureConfig


class PracticeConfig(FeatureConfig):
    default = True
    name = "games.modes.practice"
