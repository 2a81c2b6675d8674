from games.infra.discovery import FeatureConfig


class ApiConfig(FeatureConfig):
    default = True
    name = "api"
