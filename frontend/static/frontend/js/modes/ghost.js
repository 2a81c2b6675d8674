// The race page of a game against a ghost: a recorded game, played back beside the player's own.

import { api, keepTrying } from "../lib/api.js";
import { gettext } from "../lib/i18n.js";
import { withPlaces } from "../lib/standings.js";
import { playerAtTime } from "../live/recorded.js";
import { Kind, NO_HINTS_IN_A_RACE } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";

/** @import { ShownResult } from "../lib/standings.js" */
/** @import { GhostRun, Race } from "../lib/types.js" */

// The ghost does not use its user's id, because a player can race their own ghost.
const GHOST_ID = "ghost";

class GhostRace extends Kind {
  offersRematch = false;
  /** @type {GhostRun | null} */ #run = null;

  /** Fetch the ghost's game. Keep retrying if that fails, since the race goes on meanwhile. */
  async load() {
    this.#run = await keepTrying(() => api("GET", `/races/${this.page.id}/ghost`));
  }

  onTick() {
    return this.#run !== null;
  }

  whyNoHints() {
    return NO_HINTS_IN_A_RACE;
  }

  /**
   * @param {Race} race
   * @param {number} elapsed
   */
  players(race, elapsed) {
    return [...super.players(race, elapsed), ...(this.#run ? [{ ...playerAtTime(this.#run, elapsed), user: { ...this.#run.user, id: GHOST_ID }, tag: gettext("ghost") }] : [])];
  }

  /** @param {Race} race */
  outcome(race) {
    if (!this.#run) return super.outcome(race);
    /** @type {ShownResult[]} */
    const both = [race.players[0], { ...this.#run, tag: gettext("ghost") }];
    const help = this.#run.caveats.filter(({ code }) => code === "copied_moves" || code === "hints");
    return {
      results: withPlaces(both),
      caveats: [...race.caveats, ...help.map((each) => ({ ...each, detail: gettext("The ghost’s game had %(help)s.", { help: each.label }) }))],
    };
  }
}

export const openView = racePageOpener(GhostRace);
