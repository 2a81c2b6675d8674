from games.infra.discovery import FeatureConfig, discover


class ApiConfig(FeatureConfig):
    default = True
    name = "api"

    def ready(self) -> None:
        discover("extensions")
        discover("topics")
