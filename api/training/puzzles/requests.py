from rest_framework import serializers as s

from api.common.fields import Text
from api.common.shapes import Body
from games.training.puzzles.services import MAX_MOVES


class PuzzleMoves(Body):
    moves = s.ListField(
        child=Text(), max_length=MAX_MOVES, help_text="Every move from the puzzle's position."
    )

    example = {"moves": ["draw"]}
