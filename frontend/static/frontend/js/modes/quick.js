// The race page of a quick match.

import { announce, byId, onPlainClick, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { setTitle } from "../lib/site.js";
import { sound } from "../lib/sound.js";
import { goToSearch } from "../navigation/destinations.js";
import { loadShell } from "../navigation/shells.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

/** @import { Player, Race } from "../lib/types.js" */

class QuickMatch extends Kind {
  hasHost = false;
  invitesByLink = false;
  #hasSeenLobby = false;

  async load() {
    for (const id of ["new-opponent", "find-another"]) onPlainClick(byId(id), () => goToSearch());
  }

  /** @param {Race} race */
  onRace(race) {
    this.#hasSeenLobby ||= race.status === "waiting";
  }

  onArrival() {
    sound("arrival");
    announce(gettext("Opponent found."));
    setTitle(`● ${gettext("Opponent found")}`);
    queueMicrotask(() => byId("ready").focus());
  }

  /**
   * @param {Race} race
   * @param {number} now
   */
  onTick({ expires_at }, now) {
    if (expires_at) setText(byId("ready-by"), gettext("Both must be ready within %(seconds)s s.", { seconds: Math.max(0, Math.ceil((Date.parse(expires_at) - now) / 1000)) }));
    return false;
  }

  /**
   * Return the player to the queue if their opponent left or was not ready in time.
   * @param {Race} race
   * @param {Player | undefined} seat
   */
  onEnd({ status, players }, seat) {
    const wasLetDown = status === "cancelled" && seat && (seat.ready || players.length === 1);
    if (wasLetDown && this.#hasSeenLobby) goToSearch({ wasCalledOff: true });
    else if (seat) loadShell("search");
  }

  /**
   * @param {Race} _race
   * @param {Player} seat
   */
  lobbyTitle(_race, seat) {
    return seat.ready ? gettext("You are ready") : gettext("Opponent found");
  }

  mentionsRating() {
    return true;
  }
}

export const openView = racePageOpener(QuickMatch);
