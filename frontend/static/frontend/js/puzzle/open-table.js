// Draws a puzzle's board, with the whole stock and waste laid out beside it.

import { BoardView } from "../board/board.js";
import { cardName, suitSign } from "../lib/card-names.js";
import { byId, element } from "../lib/dom.js";
import { rankSign } from "../lib/preferences.js";
import { predict } from "../play/predict.js";

/** @import { Board, Puzzle } from "../lib/types.js" */

export class OpenTable {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.start = puzzle.board;
    this.talon = [...puzzle.waste, ...puzzle.stock];
    this.view = new BoardView(byId("board"), { playable: true, hasReserve: puzzle.board.reserve.flat().length > 0 });
  }

  /**
   * Return the board before these moves, and after each.
   * @param {string[]} moves
   */
  boardsAlong(moves) {
    const boards = [this.start];
    for (const move of moves) boards.push(this.#faceUp(predict(boards[boards.length - 1], move)));
    return boards;
  }

  /**
   * @param {Board} board
   * @param {string[]} marked  Cards to point out, wherever they lie.
   */
  show(board, marked = []) {
    this.view.show(this.#faceUp(board));
    const left = this.#left(board);
    byId("whole-stock").replaceChildren(...left.slice(board.waste_count).map(chip));
    byId("whole-waste").replaceChildren(...left.slice(0, board.waste_count).reverse().map(chip));
    for (const card of document.querySelectorAll("[data-card], [data-chip]")) {
      const { card: onBoard, chip: inRibbon } = /** @type {HTMLElement} */ (card).dataset;
      card.classList.toggle("needed", marked.includes(onBoard ?? inRibbon ?? ""));
    }
  }

  /** @param {Board} board */
  #left({ tableau, foundations }) {
    const placed = new Set([...tableau, ...foundations].flat());
    return this.talon.filter((card) => !placed.has(card));
  }

  /**
   * @param {Board} board
   * @returns {Board}
   */
  #faceUp(board) {
    return { ...board, waste: this.#left(board).slice(0, board.waste_count).slice(-3) };
  }
}

/** @param {string} card */
function chip(card) {
  const face = Object.assign(element("span", "", element("b", "", rankSign(card[0])), suitSign(card[1])), { role: "img", ariaLabel: cardName(card), translate: false });
  const item = element("li", `suit-${card[1]}`, face);
  item.dataset.chip = card;
  return item;
}
