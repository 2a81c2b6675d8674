// Shows the opponent's board in a two-player race, once the viewer's own game has ended.

import { BoardView } from "../board/board.js";
import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";

/** @import { OpenBoard, Race } from "../lib/types.js" */

const ASK_AGAIN_MS = 1500;

export class RivalBoard {
  #view = new BoardView(byId("rival-board"));
  #seq = -1;
  #askedAt = -Infinity;
  #isWanted = false;

  constructor() {
    byId("watch-rival").onclick = () => (this.#isWanted = true);
  }

  /** Whether the opponent's board is shown in place of the viewer's own. */
  get isShown() {
    return this.#seq >= 0 && this.#isWanted;
  }

  /**
   * Fetch the opponent's board if it is missing or behind, because the socket sends a board only when its player moves.
   * The page calls this many times a second.
   * @param {Race} race
   * @param {string} myId
   */
  follow({ id, may_watch, players }, myId) {
    const rival = players.find(({ user }) => user.id !== myId);
    if (!rival || !may_watch.includes(myId)) return;
    const hasWon = players.some(({ user, status }) => user.id === myId && status === "won");
    this.#isWanted ||= !hasWon; // a winner keeps their own board until they ask
    byId("watch-rival").hidden = this.#isWanted;
    if (rival.seq > this.#seq && performance.now() - this.#askedAt > ASK_AGAIN_MS) {
      this.#askedAt = performance.now();
      api("GET", `/races/${id}/boards/${rival.user.id}`).then((update) => this.receive(update), () => {});
    }
  }

  /** @param {OpenBoard} update */
  receive({ seq, board }) {
    if (seq <= this.#seq) return;
    this.#view.show(board, { glide: this.isShown });
    this.#seq = seq;
  }

  close() {
    this.#view.close();
  }
}
