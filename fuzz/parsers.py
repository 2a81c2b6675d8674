"""Coverage-guided fuzzing of the parsers of untrusted input: `make fuzz ARGS="replay 60"`."""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["games", "rfc8785"]):
    from config.commands.english import explain
    from games.engine.deals import deal
    from games.engine.errors import BadMove, BadSeed, UnreadableReplay
    from games.engine.moves import MOVES, parse_move
    from games.engine.replay.jobs import verdict_on_file
    from games.engine.seeds import commitment, normalize_seed
    from games.engine.variants import DEMON

VECTORS = json.loads((Path(__file__).parents[1] / "docs" / "vectors.json").read_bytes())


def _text(data: bytes) -> str:
    try:
        return data.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return data.decode(errors="surrogateescape")


def move(data: bytes) -> None:
    try:
        assert parse_move(_text(data)) in MOVES
    except BadMove as error:
        str(error).encode()  # The message goes to a client, so it must encode as UTF-8.


def seed(data: bytes) -> None:
    with suppress(BadSeed):
        stored = normalize_seed(_text(data))
        assert normalize_seed(stored) == stored
        commitment("demon", stored)
        assert len(deal(DEMON, stored).talon) == 34


def replay(data: bytes) -> None:
    try:
        verdict = verdict_on_file(data, VECTORS["keys"])
    except UnreadableReplay as error:
        explain(error.reason).encode()
    else:
        json.dumps(verdict, ensure_ascii=False).encode()
        assert not verdict["verified"] or json.loads(data) == VECTORS["replay"]


def _short_replay() -> str:
    players = [{**player, "moves": player["moves"][:4]} for player in VECTORS["replay"]["players"]]
    return json.dumps(VECTORS["replay"] | {"players": players})


if __name__ == "__main__":
    target, samples = {
        "move": (move, ["r1-f", " W - T4 ", "restart"]),
        "seed": (seed, ["winter", "pysol:32000", " J\u030c\u0323\u2000", "\u1100\u1161\u212a"]),
        "replay": (replay, [json.dumps(VECTORS["replay"]), _short_replay()]),
    }[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample.encode())
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={int(sys.argv[2])}"], target)
        atheris.Fuzz()
