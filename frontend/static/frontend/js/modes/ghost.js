// The race page of a game against a ghost: a recorded game, played back beside the player's own.

import { api, keepTrying } from "../lib/api.js";
import { byStanding } from "../lib/standings.js";
import { Kind, NO_HINTS_IN_A_RACE } from "../race/kind.js";
import { RacePage } from "../race/page.js";

/** @import { ShownResult } from "../lib/standings.js" */
/** @import { GhostRun, Race } from "../lib/types.js" */
/** @import { ShownPlayer } from "../live/race-state.js" */

// Not the user's own id, since people race themselves.
const GHOST_ID = "ghost";

/**
 * The ghost as a player, this long after the start.
 * @param {GhostRun} run
 * @param {number} elapsed
 * @returns {ShownPlayer}
 */
function ghostAt(run, elapsed) {
  let [score, best, best_ms] = [0, 0, 0];
  for (const [ms, count] of run.progress) {
    if (ms > elapsed) break;
    if (count > best) [best, best_ms] = [count, ms];
    score = count;
  }
  const status = elapsed >= run.ended_ms ? run.status : "playing";
  const [, cards_out, reserve_left, pass] = run.counts.filter(([ms]) => ms <= elapsed).at(-1) ?? run.counts[0];
  return { user: { ...run.user, id: GHOST_ID }, tag: "ghost", ready: true, status, seq: 0, score, best, best_ms, cards_out, reserve_left, pass, place: null };
}

class GhostRace extends Kind {
  offersRematch = false;
  /** @type {GhostRun | null} */ #run = null;

  /** It keeps trying, since the race goes on without it. */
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
    return [...super.players(race, elapsed), ...(this.#run ? [ghostAt(this.#run, elapsed)] : [])];
  }

  /** @param {Race} race */
  outcome(race) {
    if (!this.#run) return super.outcome(race);
    /** @type {ShownResult[]} */
    const both = [race.players[0], { ...this.#run, tag: "ghost" }];
    const help = this.#run.caveats.filter(({ code }) => code === "copied_moves" || code === "hints");
    return {
      results: both.map((result) => ({ ...result, place: 1 + both.filter((other) => byStanding(other, result) < 0).length })),
      caveats: [...race.caveats, ...help.map((each) => ({ ...each, detail: `The ghost’s game had ${each.label}.` }))],
    };
  }
}

new RacePage(GhostRace).open();
