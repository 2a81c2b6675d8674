// Coordinates one game across several tabs. While offline, each tab shows the moves of all, and the first to reconnect
// sends them.

import { toast } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { Unsent } from "./unsent.js";

/** @import { Intents } from "../play/intents.js" */
/** @import { MoveQueue } from "../play/move-queue.js" */

export class OtherTabs {
  #unsent;
  #hasDeferredBacklog = false; // true if a backlog could not yet be compared with this tab's own moves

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
      // The server recognizes a duplicate move by its number. A waiting tap has no number yet, so only one tab may keep
      // it.
      takenOver: (backlog) => intents.handOver(backlog.intents.length),
    }, signal);
  }

  /** Whether unanswered moves are stored, and so would survive closing this page. */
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

  /**
   * Take over the moves that other tabs could not send. A newly loaded page takes every backlog, because the page
   * before it may have crashed.
   */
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
   * Discard every tab's moves that never reached the server, and return their number. Call it once the race is over.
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
export const conflictMessage = (count) => ngettext("This game moved on in another window, so %(count)s move made here no longer fits.", "This game moved on in another window, so %(count)s moves made here no longer fit.", count);
