"""The fields that puzzles add to the shared serializers."""

from api.profiles.responses import Export

from .responses import PuzzleHistory

Export.extend({"puzzles": PuzzleHistory.example}, puzzles=PuzzleHistory())
