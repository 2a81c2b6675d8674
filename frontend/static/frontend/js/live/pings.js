// Each player's latency to the server, as their own browser has measured it.

const MIN_REPORT_GAP_MS = 2500;
const REPORT_EVERY_MS = 12_000;
const STALE_AFTER_MS = 30_000;

export class Pings {
  /** @type {Map<string, {ms: number, at: number}>} */ #latest = new Map();

  /**
   * @param {string} userId
   * @param {number} ms
   */
  note(userId, ms) {
    this.#latest.set(userId, { ms, at: performance.now() });
  }

  /** @param {string} userId */
  of(userId) {
    const latest = this.#latest.get(userId);
    return latest && performance.now() - latest.at < STALE_AFTER_MS ? latest.ms : undefined;
  }
}

/** Limits how often a player reports their latency, because the server relays each report to everyone in the race. */
export class PingReports {
  #last = { ms: 0, at: -Infinity };

  /** @param {number} ms */
  isDue(ms) {
    const hasChanged = Math.abs(ms - this.#last.ms) > 20 + this.#last.ms / 4;
    if (performance.now() - this.#last.at < (hasChanged ? MIN_REPORT_GAP_MS : REPORT_EVERY_MS)) return false;
    this.#last = { ms, at: performance.now() };
    return true;
  }
}
