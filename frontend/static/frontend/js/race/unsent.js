// Stores the moves that the server has not answered in this browser, so that they survive a reload or a closed tab.
// Each tab has its own record, so that no tab can overwrite the moves of another.

import { readStored, writeStored } from "../lib/storage.js";

/** @import { Intent } from "../play/intents.js" */

/**
 * @typedef {object} Backlog
 * @property {{seq: number, move: string}[]} moves
 * @property {Intent[]} intents  The taps that wait behind those moves.
 * @property {number} [seq]  The number of the move that the first of those taps follows.
 * @property {boolean} [isSending]  Whether its tab is connected, and so will send the moves itself.
 */

const PREFIX = "duchess-unsent:";
const MAX_AGE_MS = 7 * 24 * 60 * 60 * 1000;
const SENDING_MS = 10_000; // after this long, a tab that has not crashed has its answers or knows that it is offline

export class Unsent {
  canStore = true; // false if the browser's storage is off or full
  #saved = "";
  #gamePrefix;
  #ownKey;

  /**
   * @param {string} raceId
   * @param {string} userId
   * @param {{stranded: () => void, takenOver: (backlog: Backlog) => void}} on  `stranded` is called when another tab
   *   has moves that it cannot send, and `takenOver` when another tab has taken over this tab's.
   * @param {AbortSignal} signal
   */
  constructor(raceId, userId, on, signal) {
    this.#gamePrefix = `${PREFIX}${raceId}:${userId}`;
    this.#ownKey = `${this.#gamePrefix}:${Math.random()}`;
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (key === this.#ownKey && oldValue) on.takenOver(JSON.parse(oldValue));
      else if (key?.startsWith(this.#gamePrefix) && newValue && !JSON.parse(newValue).isSending) on.stranded();
    }, { signal });
    const leaveToOtherTabs = () => this.#saved && this.save({ ...JSON.parse(this.#saved), isSending: false });
    addEventListener("pagehide", leaveToOtherTabs, { signal });
    signal.addEventListener("abort", leaveToOtherTabs);
    for (const key of keysWithPrefix(PREFIX)) if (Date.now() - readStored(key)?.at > MAX_AGE_MS) writeStored(key, null);
  }

  /**
   * List the backlogs that other tabs and earlier pages have stored for this game, oldest first.
   * @returns {(Backlog & {isStranded: boolean, forget: () => void})[]}
   */
  ofOtherTabs() {
    return keysWithPrefix(this.#gamePrefix)
      .flatMap((key) => {
        const kept = key !== this.#ownKey && readStored(key);
        return kept ? [{ ...kept, isStranded: !kept.isSending || Date.now() - kept.at > SENDING_MS, forget: () => writeStored(key, null) }] : [];
      })
      .sort((a, b) => a.at - b.at);
  }

  /** @param {Backlog} backlog */
  save(backlog) {
    const text = backlog.moves.length || backlog.intents.length ? JSON.stringify(backlog) : "";
    if (text === this.#saved) return;
    this.#saved = text;
    if (text) this.canStore = writeStored(this.#ownKey, { ...backlog, at: Date.now() });
    else writeStored(this.#ownKey, null);
  }
}

/** @param {string} prefix */
function keysWithPrefix(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return []; // storage is off
  }
}
