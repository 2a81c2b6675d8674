// When the race will really end. Once someone has finished, that is also when nobody has moved for a while.

/** @import { Race } from "../lib/types.js" */

export class Deadline {
  /** @type {Map<string, number>} */ #seqs = new Map();
  #lastMoveAt = -Infinity;

  /** @param {Race} race  Its `idle_ends_at` already allows for its players' moves. */
  noteRace({ players }) {
    for (const { user, seq } of players) this.#seqs.set(user.id, Math.max(seq, this.#seqs.get(user.id) ?? 0));
  }

  /**
   * @param {string} userId
   * @param {number} seq
   * @param {number} now
   */
  noteMove(userId, seq, now) {
    if (seq <= (this.#seqs.get(userId) ?? 0)) return;
    this.#seqs.set(userId, seq);
    this.#lastMoveAt = now;
  }

  /** @param {Race} race */
  of({ ends_at, idle_ends_at, idle_s }) {
    const fixed = Date.parse(ends_at ?? "");
    const idle = idle_ends_at ? Math.max(Date.parse(idle_ends_at), this.#lastMoveAt + idle_s * 1000) : Infinity;
    return { at: Math.min(fixed, idle), isIdle: idle < fixed };
  }
}
