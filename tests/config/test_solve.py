import json

from tests.support.server import run_duchess


def test_the_solve_command():
    done = run_duchess("solve", " Winter", "pysol:1", "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (list(first), first["seed"], second["winnable"]) == (
        ["seed", "winnable", "bases", "line"],
        "winter",
        True,
    )
    assert run_duchess("solve", "winter").stdout.startswith("winter: can be won\n  r1 ")
    bad = run_duchess("solve", "pysol:0")
    assert (bad.returncode, "game number" in bad.stderr) == (2, True)
