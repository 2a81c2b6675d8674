from games.infra.discovery import FeatureConfig


class RelayConfig(FeatureConfig):
    default = True
    name = "tests.relay"
