// One game in several tabs. Offline, each shows the moves of all, and the first to reconnect sends them.

import { toast } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { Unsent } from "./unsent.js";

/** @import { Intents } from "../play/intents.js" */
/** @import { MoveQueue } from "../play/move-queue.js" */

export class OtherTabs {
  #unsent;
  #hasDeferredBacklog = false; // a backlog that could not be compared with this tab's own moves yet

  /**
   * @param {{id: string, me: {id: string} | null}} page
   * @param {MoveQueue} queue
   * @param {Intents} intents
   * @param {AbortSignal} signal
   */
  constructor(page, queue, intents, signal) {
    this.queue = queue;
    this.intents = intents;
    this.#unsent = new Unsent(page.id, page.me?.id ?? "", {
      stranded: () => this.adoptBacklogs(),
      // The server knows a move that comes twice by its number, but a waiting tap has none yet.
      takenOver: (backlog) => intents.handOver(backlog.intents.length),
    }, signal);
  }

  /** Whether unanswered moves would outlive this page. */
  get canStore() {
    return this.#unsent.canStore;
  }

  /** Store this tab's moves and taps, as they are now. */
  save() {
    const { queue, intents } = this;
    this.#unsent.save({ moves: queue.unanswered, intents: intents.waiting, seq: queue.lastSeq, isSending: queue.hasReceivedGame });
  }

  /** Try again with any backlog that had to wait for this tab's own moves. */
  retry() {
    if (this.#hasDeferredBacklog && !this.queue.unanswered.length) this.adoptBacklogs();
  }

  /** Take on what other tabs could not send. A new page takes everything, since its forerunner may have crashed. */
  adoptBacklogs(isNewPage = false) {
    const { queue } = this;
    this.#hasDeferredBacklog = false;
    if (!queue.game) return;
    let conflicts = 0;
    for (const { moves, intents, seq = moves.at(-1)?.seq, isStranded, forget } of this.#unsent.ofOtherTabs()) {
      if (!isStranded && !isNewPage) continue;
      if (!queue.canCompare(moves)) {
        this.#hasDeferredBacklog = true;
        continue;
      }
      const clashing = queue.merge(moves);
      if (!queue.hasReceivedGame) continue;
      forget();
      if (!clashing && queue.lastSeq === seq) this.intents.resume(intents);
      else conflicts += clashing + intents.length;
    }
    if (conflicts) toast(conflictMessage(conflicts));
    queue.sendAndShow();
  }

  /**
   * Forget every move that never reached the server, once the race is over, and count them.
   * @param {number} lastStored  The number of the player's last move.
   */
  dropAll(lastStored) {
    const others = this.#unsent.ofOtherTabs();
    const all = [{ moves: this.queue.unanswered, intents: this.intents.waiting }, ...others];
    const late = all.flatMap(({ moves }) => moves).filter(({ seq, move }) => seq > lastStored && move !== "stop");
    const count = new Set(late.map(({ seq }) => seq)).size + all.flatMap(({ intents }) => intents).length;
    for (const { forget } of others) forget();
    this.queue.clear();
    this.intents.clear();
    this.save();
    return count;
  }
}

/** @param {number} count */
export const conflictMessage = (count) => `This game moved on in another window, so ${plural(count, "move")} made here no longer fit${count === 1 ? "s" : ""}.`;
