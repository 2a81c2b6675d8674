"""Race from a terminal: python terminal.py SITE_OR_RACE_LINK [NAME]

Given the site's address, it makes a race and prints the link for your friend.
"""

import sys
from collections.abc import Sequence

from duchess_client import ApiError, Client, DuchessError, Live
from duchess_client.types import Game


def cards(pile: Sequence[str | None]) -> str:
    return " ".join(card or "##" for card in pile) or "--"


def show(live: Live, game: Game, my_id: str) -> None:
    board = game["board"]
    tops = "  ".join(cards(pile[-1:]) for pile in board["foundations"])
    print(f"\nf   {tops}    base {board['base'] or 'not chosen'}")
    for number, fan in enumerate(board["reserve"], start=1):
        print(f"r{number}  {cards(fan)}")
    for number, pile in enumerate(board["tableau"], start=1):
        print(f"t{number}  {cards(pile)}")
    print(f"w   {cards(board['waste'])}    stock {board['stock_count']}")
    for player in live.race["players"]:
        if player["user"]["id"] != my_id:
            print(f"{player['user']['name']}: {player['score']} cards, {player['status']}")
    print("Moves:", *game["legal"], *["undo"] * game["can_undo"], "stop", "(Enter draws)")


def race(address: str, name: str | None = None) -> None:
    site, _, race_id = address.partition("/races/")
    client = Client.guest(site, name, patience=15)
    seated = client.join(race_id[:24]) if race_id else client.create_race()  # ids: 24 characters
    print("Waiting for the others at", seated["url"], flush=True)
    client.ready(seated["id"])
    my_id = client.me()["id"]

    with client.connect(seated["id"]) as live:
        while (game := live.wait_for_start())["status"] == "playing":
            while live.next_event(timeout=0):
                pass
            show(live, game, my_id)
            try:
                live.play(input("> ").strip() or "draw")
            except ApiError as error:
                print(error.detail)
            except EOFError:
                live.play("stop")
        print("Waiting for the race to finish.")
        for player in sorted(
            live.wait_for_finish()["players"], key=lambda each: each["place"] or 0
        ):
            print(f"{player['place']}. {player['user']['name']}: {player['best']} cards")
    print("Replay:", f"{seated['url']}/replay")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    try:
        race(*sys.argv[1:])
    except (DuchessError, KeyboardInterrupt) as error:
        sys.exit(str(error))
