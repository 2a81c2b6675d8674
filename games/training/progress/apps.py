from games.infra.discovery import FeatureConfig


class ProgressConfig(FeatureConfig):
    default = True
    name = "games.training.progress"
