from games.infra.discovery import FeatureConfig


class FrontendConfig(FeatureConfig):
    default = True
    name = "frontend"
