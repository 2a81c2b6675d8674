// When the race will really end. Once someone has finished, that is also when nobody has moved for a while.

import { onRaceClock } from "../live/race-state.js";

/** @import { Race } from "../lib/types.js" */

/** Its times are by the race's own clock, so they hold over an outage or a change of the server's date. */
export class Deadline {
  /** @type {Map<string, number>} */ #seqs = new Map();
  #lastMoveAt = -Infinity;

  /** @param {Race} race  Its `idle_ends_at` already allows for its players' moves. */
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

  /** @param {Race} race */
  of(race) {
    const { ends_at, idle_ends_at, idle_s } = race;
    const fixed = onRaceClock(race, Date.parse(ends_at ?? ""));
    const idle = idle_ends_at ? Math.max(onRaceClock(race, Date.parse(idle_ends_at)), this.#lastMoveAt + idle_s * 1000) : Infinity;
    return { at: Math.min(fixed, idle), isIdle: idle < fixed };
  }
}
