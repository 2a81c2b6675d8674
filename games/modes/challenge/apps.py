from games.infra.discovery import FeatureConfig


class ChallengeConfig(FeatureConfig):
    default = True
    name = "games.modes.challenge"
