// Remembers the hidden cards that this player has seen, so that they can be turned again without waiting for the
// server.

/** @import { Board } from "../lib/types.js" */

const DECK = 52;
const DEALT_TO_THE_TABLE = { duchess: 16, demon: 18 };

export class CardMemory {
  /** @type {string[]} The stock in dealt order, up to the first card that has not been seen. */
  stock = [];
  /** @type {Record<number, string>} Demon's reserve, keyed by position from the bottom. */
  reserve = {};

  /** @param {Board} board  From the server. */
  note(board) {
    const [isDemon, left] = [board.reserve.length === 1, this.#seenCardsNotPlayed(board)];
    const top = isDemon && board.reserve[0].at(-1);
    if (top) this.reserve[board.reserve[0].length - 1] = top;
    // If a card that this page never saw has left the waste, positions no longer reveal the dealt order.
    const played = DECK - DEALT_TO_THE_TABLE[isDemon ? "demon" : "duchess"] - board.waste_count - board.stock_count;
    if (played === this.stock.length - left.length) {
      const next = left.length - (board.waste_count - board.waste.length);
      if (next >= 0) this.stock.push(...board.waste.slice(next));
    }
  }

  /**
   * Return the board with its unknown cards filled in from memory, where possible.
   * @param {Board} board  A predicted board, with null for each card that the server has not sent.
   * @returns {Board}
   */
  fillIn(board) {
    const [left, first] = [this.#seenCardsNotPlayed(board), board.waste_count - board.waste.length];
    const waste = board.waste.map((card, index) => card ?? left[first + index] ?? null);
    const reserve = board.reserve.map((pile) => pile.map((card, index) => card ?? (index === pile.length - 1 ? (this.reserve[index] ?? null) : null)));
    return { ...board, waste, reserve };
  }

  get size() {
    return this.stock.length + Object.keys(this.reserve).length;
  }

  /** @param {Board} board */
  #seenCardsNotPlayed({ tableau, foundations }) {
    const placed = new Set([...tableau, ...foundations].flat());
    return this.stock.filter((card) => !placed.has(card));
  }
}
