"""The interactive lessons on /learn. The real engine plays them, so they follow the rules."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy

from games.engine.deals import deal
from games.engine.diagrams import board
from games.engine.position import Position
from games.engine.variants import DEMON, DUCHESS
from games.errors import Translatable


class Lesson(NamedTuple):
    opening: Position
    steps: list[tuple[str, Translatable]]  # Each step is a move, and the prompt that asks for it.
    moral: Translatable


LESSONS = {
    "guide": Lesson(
        deal(DUCHESS, "winter"),
        [
            (
                "r3-f",
                gettext_lazy(
                    "First choose the base: any fan’s outer card. Tap the Jack of hearts."
                ),
            ),
            (
                "r1-t2",
                gettext_lazy(
                    "Now every foundation starts from a Jack. Piles go down in alternating "
                    "colours, so tap the red 8 to put it on the black 9."
                ),
            ),
            ("r1-t4", gettext_lazy("That uncovered a red 4. Tap it, or drag it onto the black 5.")),
            ("draw", gettext_lazy("Tap the stock to turn a card.")),
            ("w-t2", gettext_lazy("The black 7 goes on the red 8.")),
            ("r1-t2", gettext_lazy("And the red 6 on that. One fan is gone.")),
            ("t4-t2", gettext_lazy("Piles move whole. Tap the 5 of spades, and its 4 comes too.")),
            (
                "r4-t4",
                gettext_lazy(
                    "That made a space. Fill it from a fan: the 8 of spades, to free the Jack."
                ),
            ),
            ("r4-f", gettext_lazy("A Jack starts a foundation. Send it up.")),
            ("r4-f", gettext_lazy("The Queen of hearts follows her Jack.")),
            ("r2-f", gettext_lazy("Then the King. An Ace would come next.")),
        ],
        gettext_lazy(
            "That is most of it. When the stock runs out, you can turn it over once. Get all 52 "
            "home!"
        ),
    ),
    "base": Lesson(
        board(
            "r1 4C 9D 2S; r2 KD 8H 7H; r3 3C QS 7C; r4 5D TS JD; t1 9H; t2 4S; t3 KC; t4 2D; "
            "stock 6C"
        ),
        [
            (
                "r2-f",
                gettext_lazy(
                    "Two 7s are in sight, and the 7 of hearts covers its own 8. Choose it."
                ),
            ),
            ("r2-f", gettext_lazy("The card that it uncovered follows at once.")),
            ("t1-f", gettext_lazy("So does the 9.")),
            ("r3-f", gettext_lazy("And the second 7 starts another foundation.")),
        ],
        gettext_lazy(
            "Four cards up before a single draw. The 2 or the Jack would have given you less."
        ),
    ),
    "wraps": Lesson(
        board("f QD; r1 5C KS; r2 9C KD; t1 AH; t2 AD; t3 7S; t4 4H; stock 6C"),
        [
            ("r2-f", gettext_lazy("The base is the Queen. Send up the King of diamonds.")),
            ("t2-f", gettext_lazy("On a foundation, the Ace follows the King.")),
            (
                "r1-t1",
                gettext_lazy(
                    "On a pile, a King goes on an Ace. Put the black King on the red Ace."
                ),
            ),
        ],
        gettext_lazy("Ranks run in a ring, in both directions."),
    ),
    "piles": Lesson(
        board("f 3D; r1 JC 3S QH; t1 TD; t2 9S 8H 7C; t3 9C; t4 5H; w 6D; stock 2C"),
        [
            (
                "t2-t1",
                gettext_lazy(
                    "The 9 of spades fits on the red 10, so its whole pile can go. Move it."
                ),
            ),
            (
                "r1-t2",
                gettext_lazy(
                    "The space takes a fan card, but not the waste. Use it to lift the Queen off "
                    "that 3."
                ),
            ),
            ("r1-f", gettext_lazy("Now the base card is free.")),
        ],
        gettext_lazy(
            "You could not have moved the 8 alone onto the 9 of clubs: it is the whole pile or "
            "nothing."
        ),
    ),
    "fans": Lesson(
        board("f 3D; r4 8H; t1 9S; t2 KC; t3 5H; w 4D QH; stock 2C"),
        [
            ("r4-t1", gettext_lazy("One fan card is left. Play it on the 9, and keep the space.")),
            (
                "w-t4",
                gettext_lazy(
                    "With the fans empty, a space takes the waste. Drag the Queen into it, or "
                    "pick her up and choose it."
                ),
            ),
            ("w-f", gettext_lazy("That reached the 4 beneath.")),
        ],
        gettext_lazy("From here on, every space is a way to dig in the waste."),
    ),
    "redeal": Lesson(
        board("f 3D; t1 9S; t2 KC; t3 5H; t4 JS; w 5D 2C 4D 8H"),
        [
            (
                "w-t1",
                gettext_lazy("The stock is empty, but do not redeal yet. The 8 still has a place."),
            ),
            ("w-f", gettext_lazy("And the 4 under it goes up.")),
            ("redeal", gettext_lazy("Nothing else fits. Now tap the stock to redeal.")),
            ("draw", gettext_lazy("The cards come in the same order. Draw.")),
            ("w-f", gettext_lazy("There is the 5.")),
        ],
        gettext_lazy(
            "That was your only redeal. Every card you play before it is one fewer in the way "
            "after."
        ),
    ),
    "demon": Lesson(
        board("f 7D; r1 2C 9H 4S JD; t1 8D; t2 QS; t3 5C; t4 KH; stock 3H TC 9D", DEMON),
        [
            ("t1-f", gettext_lazy("The base was dealt: 7. Send up the 8, and watch its space.")),
            ("draw", gettext_lazy("The reserve filled it at once. Now draw: three cards turn.")),
            ("w-f", gettext_lazy("Only the top one can be played.")),
        ],
        gettext_lazy(
            "You may go through the stock as often as you like, but Demon is far harder to win."
        ),
    ),
}
