// Moves that the server has not answered, kept in this browser so that they outlive the page.

import { recall, store } from "../lib/storage.js";

/** @import { Intent } from "../play/intents.js" */
/** @typedef {{moves: {seq: number, move: string}[], intents: Intent[]}} Backlog */

const PREFIX = "duchess-unsent:";
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export class Unsent {
  isSafe = true; // false if this browser will not store them
  #tab = Math.random();
  #saved = "";

  /**
   * @param {string} raceId
   * @param {string} userId
   * @param {() => void} onTakenOver  Another tab has taken on what this one had kept.
   * @param {AbortSignal} signal
   */
  constructor(raceId, userId, onTakenOver, signal) {
    this.key = `${PREFIX}${raceId}:${userId}`;
    addEventListener("storage", ({ key, oldValue }) => {
      if (key === this.key && JSON.parse(oldValue ?? "null")?.tab === this.#tab) onTakenOver();
    }, { signal });
    forgetOld();
  }

  /**
   * What an earlier page left. It is this page's to send from now on.
   * @returns {Backlog}
   */
  take() {
    const left = recall(this.key);
    store(this.key, null);
    return left ?? { moves: [], intents: [] };
  }

  /** @param {Backlog} backlog */
  keep(backlog) {
    const text = backlog.moves.length ? JSON.stringify(backlog) : "";
    if (text === this.#saved) return;
    this.#saved = text;
    if (text) this.isSafe = store(this.key, { ...backlog, tab: this.#tab, at: Date.now() });
    else if (recall(this.key)?.tab === this.#tab) store(this.key, null);
  }
}

/** Those of races that were never opened again. */
function forgetOld() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    for (const key of keys) if (Date.now() - recall(key)?.at > KEPT_MS) store(key, null);
  } catch {
    // Storage is off.
  }
}
