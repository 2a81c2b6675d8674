"""A racing bot: python bot.py RACE_LINK"""

import sys

from duchess_client import ApiError, Client

site, race_id = sys.argv[1].split("/races/")
race_id = race_id[:24]  # An id has 24 characters. Drop anything pasted after it.
client = Client.guest(site, "Greedy bot")
client.join(race_id)
client.ready(race_id)

with client.connect(race_id) as live:
    game = live.wait_for_start()
    while game["status"] == "playing":
        # Prefer foundations, then other card moves, then drawing. Demon could go on for ever.
        moves = sorted(game["legal"], key=lambda move: (not move.endswith("-f"), "-" not in move))
        try:
            game = live.play(moves[0] if moves and game["seq"] < 400 else "stop")
        except ApiError as error:
            if error.code != "game_over":
                raise
            break
    for player in live.wait_for_finish()["players"]:
        print(player["place"], player["user"]["name"], player["best"])
