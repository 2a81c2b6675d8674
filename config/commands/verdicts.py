"""The text that `duchess verify` prints for a verdict."""

from typing import Any

Json = dict[str, Any]

SIGNATURE_FAULTS = {
    "bad": "The signature does not match: the file was changed after it was signed.",
    "unknown_key": "The replay is signed by a key that is not among the given keys.",
    "none": "The replay is not signed.",
}
UNCHECKED = "The names and times were not checked: anyone could have written them."


def unreadable(detail: str) -> Json:
    """Return the verdict for a file that could not be parsed."""
    problems = [{"code": "unreadable", "player": None, "seq": None, "detail": detail}]
    verdict = {"verified": False, "legal": False, "signature": "none", "problems": problems}
    return verdict | {"caveats": []}


def describe(replay: Json, verdict: Json, had_keys: bool) -> str:
    players = replay["players"]
    if not verdict["legal"]:
        fault = verdict["problems"][0]
        who = "" if fault["player"] is None else name_of(players[fault["player"]]["user"])
        where = f"{who}, move {fault['seq']}" if fault["seq"] else who
        return f"Not legal. {where}{': ' if where else ''}{fault['detail']}"

    if verdict["verified"]:
        headline = "Verified: every move is legal, and the signature is good."
    elif had_keys:
        headline = f"Not verified. {SIGNATURE_FAULTS[verdict['signature']]} Its moves are legal."
    else:
        headline = "Legal: the results follow from the moves. Add --keys to check who signed it."
    notes = [f"Note: {caveat['detail']}" for caveat in verdict["caveats"]]
    if not verdict["verified"]:
        notes.insert(0, UNCHECKED)
    standings = [
        f"{player['place']:>3}. {name_of(player['user'])}: {player['status'].replace('_', ' ')}, "
        f"{player['best']} card{'s' * (player['best'] != 1)} in {_duration(player['best_ms'])}"
        for player in sorted(players, key=lambda player: player["place"])
    ]
    deal = f"{replay['variant'].title()}, seed {printable(replay['seed'])}"
    return "\n".join([headline, *notes, deal, *standings])


def summarize(passed: int, failed: int, unread: int, had_keys: bool) -> str:
    if failed or unread:
        word = "verified" if had_keys else "legal"
        counts = {word: passed, f"not {word}": failed, "unreadable": unread}
        said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        return f"Of {passed + failed + unread:,} replays: {said}."
    if not passed:
        return "There are no replays in it."
    if had_keys:
        return f"Verified: all {passed:,} replays are legal, and their signatures are good."
    return f"Legal: all {passed:,} replays. Add --keys to check who signed them.\n{UNCHECKED}"


def name_of(user: Json) -> str:
    name = printable(str(user.get("name") or "(no name)")[:48])
    return f"{name} (bot)" if user.get("bot") else name


def printable(text: str) -> str:
    """Replace unprintable characters, so that a file cannot send escapes to the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def _duration(ms: int) -> str:
    return f"{ms // 60000}:{ms // 1000 % 60:02}.{ms % 1000:03}"
