// Plays back a finished game as a progress bar.

/** @import { Contest, Run } from "../lib/types.js" */
/** @import { ShownPlayer } from "./race-state.js" */

/**
 * Return the recorded player's progress as it was `elapsed` ms after the start.
 * @param {Run} run
 * @param {number} elapsed
 * @returns {ShownPlayer}
 */
export function playerAtTime(run, elapsed) {
  let [score, best, best_ms] = [0, 0, 0];
  for (const [ms, count] of run.progress) {
    if (ms > elapsed) break;
    if (count > best) [best, best_ms] = [count, ms];
    score = count;
  }
  const status = elapsed >= run.ended_ms ? run.status : "playing";
  const [, cards_out, reserve_left, pass] = run.counts.filter(([ms]) => ms <= elapsed).at(-1) ?? run.counts[0];
  return { user: run.user, ready: true, status, seq: 0, score, best, best_ms, cards_out, reserve_left, pass, place: null, held: null };
}

/** @param {Contest} contest */
export const finishedEntries = ({ entries }) => entries.filter(({ status }) => status !== "waiting" && status !== "playing");
