from games.infra.discovery import FeatureConfig


class UntimedConfig(FeatureConfig):
    default = True
    name = "games.modes.untimed"
