from games.infra.discovery import FeatureConfig


class SeriesConfig(FeatureConfig):
    default = True
    name = "games.modes.series"
