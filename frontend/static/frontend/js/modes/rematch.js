// The race page of a rematch.

import { byId, toast } from "../lib/dom.js";
import { isolatedName } from "../lib/format.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";
import { showRunningScore } from "../race/play-again.js";

/** @import { Race } from "../lib/types.js" */

class Rematch extends Kind {
  keptSeatsAreFor = "the rematch";

  /**
   * @param {Race} race
   * @param {Race | null} before
   */
  onRace(race, before) {
    this.invitesByLink = race.players.length < race.seats; // otherwise the link would appear briefly when the last player accepts
    const gone = before?.players.find(({ user }) => !race.players.some((player) => player.user.id === user.id));
    if (gone && gone.user.id !== this.page.me?.id) toast(`${isolatedName(gone.user)} has left the rematch.`);
    showRunningScore(byId("lobby-score"), race, this.page.me?.id);
  }

  /** @param {Race} race */
  lobbyTitle(race) {
    return race.held_for.length ? "Rematch offered" : "";
  }

  /** @param {Race} race */
  mentionsRating(race) {
    return race.seats > 1;
  }
}

export const openView = racePageOpener(Rematch);
