// Works out when the race will end. Once a player has finished, it ends early if nobody moves for a while.

import { onRaceClock } from "../live/race-state.js";

/** @import { Race } from "../lib/types.js" */

/** Keeps all times on the race's clock, so that they stay right after an outage or a change to the server's clock. */
export class Deadline {
  /** @type {Map<string, number>} */ #seqs = new Map();
  #lastMoveAt = -Infinity;

  /** @param {Race} race  Its `idle_ends_at` already accounts for the moves that its players have made. */
  noteRace({ players }) {
    const isCurrent = players.every(({ user, seq }) => seq >= (this.#seqs.get(user.id) ?? 0));
    if (isCurrent) this.#lastMoveAt = -Infinity;
    for (const { user, seq } of players) this.#seqs.set(user.id, Math.max(seq, this.#seqs.get(user.id) ?? 0));
  }

  /**
   * @param {string} userId
   * @param {number} seq
   * @param {number} elapsed
   */
  noteMove(userId, seq, elapsed) {
    if (seq <= (this.#seqs.get(userId) ?? 0)) return;
    this.#seqs.set(userId, seq);
    this.#lastMoveAt = elapsed;
  }

  /**
   * Return when the race ends on its own clock, and whether the idle limit is the reason.
   * @param {Race} race
   */
  of(race) {
    const { ends_at, idle_ends_at, idle_s } = race;
    const fixed = onRaceClock(race, Date.parse(ends_at ?? ""));
    const idle = idle_ends_at ? Math.max(onRaceClock(race, Date.parse(idle_ends_at)), this.#lastMoveAt + idle_s * 1000) : Infinity;
    return { at: Math.min(fixed, idle), isIdle: idle < fixed };
  }
}
