"""Response serializers for the routes of puzzles."""

from rest_framework import serializers as s

from api.common.shapes import Answer, card_list
from api.races.responses import Board, Game

_ID = "p4nq7xkw2hzt5cjb6ry3dmve"


def _moves(help_text: str, *, allow_null: bool = False) -> s.ListField:
    return s.ListField(child=s.CharField(), help_text=help_text, allow_null=allow_null)


class Puzzle(Answer):
    id = s.CharField()
    url = s.CharField(help_text="The puzzle's page.")
    rating = s.IntegerField()
    is_own_mistake = s.BooleanField(help_text="Whether it is from one of your games.")
    board = Board()
    stock = card_list(help_text="The whole stock, the first to be drawn first.")
    waste = card_list(help_text="The whole waste, top last.")
    legal = _moves("The board moves.")

    example = {
        "id": _ID,
        "url": f"http://127.0.0.1:8000/puzzles/{_ID}",
        "rating": 1200,
        "is_own_mistake": False,
        "board": Game.example["board"],
        "stock": ["7S", "4D"],
        "waste": [],
        "legal": Game.example["legal"],
    }


class PuzzleFailure(Answer):
    lost_at = s.IntegerField(help_text="The first of your moves after which a loss is proved.")
    better = s.CharField(allow_null=True, help_text="A move that wins in its place, if proved.")
    dead_end = _moves("Your moves up to that one, and then the obvious ones until none is left.")
    buried = card_list(help_text="The cards that the foundations need at that dead end.")


class PuzzleAttempt(Answer):
    status = s.ChoiceField(
        ["open", "solved", "failed"],
        help_text="`solved` once the obvious moves win from there, and `failed` once no move can.",
    )
    line = _moves("Unless open: a whole win from the puzzle's position.", allow_null=True)
    failure = PuzzleFailure(allow_null=True)
    rating = s.IntegerField(help_text="Your puzzle rating.")
    rating_change = s.IntegerField(allow_null=True, help_text="Null unless a first try ended.")
    board = Board(help_text="After your moves.")
    legal = _moves("The board moves from there.")

    example = {"status": "open", "line": None, "failure": None, "rating": 1100}
    example |= {"rating_change": None, "board": Puzzle.example["board"], "legal": ["draw"]}


class FirstTry(Answer):
    puzzle = s.CharField()
    solved = s.BooleanField()


class OwnMistake(Answer):
    puzzle = s.CharField()
    race = s.CharField()
    due_at = s.DateTimeField(allow_null=True, help_text="Null once you have got it right.")


class PuzzleHistory(Answer):
    rating = s.IntegerField(allow_null=True)
    first_tries = FirstTry(many=True)
    own_mistakes = OwnMistake(many=True)

    example = {"rating": None, "first_tries": [], "own_mistakes": []}
