from games.infra.discovery import FeatureConfig


class PuzzlesConfig(FeatureConfig):
    default = True
    name = "games.training.puzzles"
