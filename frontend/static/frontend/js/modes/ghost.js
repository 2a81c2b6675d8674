// A recorded game, played back beside the player's own.

import { api, keepTrying } from "../lib/api.js";

/** @import { GhostRun } from "../lib/types.js" */
/** @import { ShownPlayer } from "../live/race-state.js" */

// Not the user's own id, since people race themselves.
export const GHOST_ID = "ghost";

/**
 * Keeps trying, since the race goes on without it.
 * @param {string} raceId
 * @returns {Promise<GhostRun>}
 */
export const fetchGhost = (raceId) => keepTrying(() => api("GET", `/races/${raceId}/ghost`));

/**
 * The ghost as a player, this long after the start.
 * @param {GhostRun} run
 * @param {number} elapsed
 * @returns {ShownPlayer}
 */
export function ghostAt(run, elapsed) {
  let [score, best, best_ms] = [0, 0, 0];
  for (const [ms, count] of run.progress) {
    if (ms > elapsed) break;
    if (count > best) [best, best_ms] = [count, ms];
    score = count;
  }
  const status = elapsed >= run.ended_ms ? run.status : "playing";
  return { user: { ...run.user, id: GHOST_ID }, ready: true, status, seq: 0, score, best, best_ms, place: null };
}
