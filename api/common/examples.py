"""Values shared by the schemas' examples. The example game is played by the real engine."""

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import DUCHESS

WHEN = "2026-01-01T12:00:00.000Z"
USER_ID = "m2c7xkw4hzq5tnb6ry3dlvse"
OTHER_USER_ID = "h5tq2zvc7wkn4xjb3ry6dmpa"
CHALLENGE_ID = "c7kw4hzq2tnb5xm6ry3dlvsf"
CLUB_ID = "k6tw3nqx2hzb5cjd4ry7smva"
SEASON_ID = "n2xq7tkw4hzc5bjs6ry3dmvf"
TOURNAMENT_ID = "w5kq2xtn7hzd4cjb3ry6smve"
CONTEST_ID = "t3nq6xkw4hzs5cjb2ry7dmvg"
RACE_ID = "qf36ikfrpqd6s2qwd3cq3ijx"
SERIES_ID = "s4nq7xkw2hzt5cjb6ry3dmve"
TOKEN = "dr_example"
GAME = GameState.start(deal(DUCHESS, "winter"), UndoRule.FULL).play("r3-f", 1203)
