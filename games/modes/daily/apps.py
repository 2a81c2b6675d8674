from games.infra.discovery import FeatureConfig


class DailyConfig(FeatureConfig):
    default = True
    name = "games.modes.daily"
