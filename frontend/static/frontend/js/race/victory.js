// Keeps a winner at their own board while the cards celebrate. A player who is alone stays until they choose to go on.

import { celebrate } from "../board/celebration.js";
import { api, keepTrying } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Board, Race } from "../lib/types.js" */

const RANKS = "A23456789TJQK";

export class Victory {
  isHolding = false; // whether the table is shown in place of the result
  #hasBegun = false;
  #isSkipping = false;

  /**
   * @param {BoardView} view
   * @param {AbortSignal} signal  Aborted when the page closes.
   * @param {() => void} onChange
   */
  constructor(view, signal, onChange) {
    this.view = view;
    this.signal = signal;
    byId("to-result").onclick = () => {
      this.isHolding = false;
      onChange();
      byId("result-title").focus();
    };
  }

  get hasBegun() {
    return this.#hasBegun;
  }

  /**
   * Call this with each state of a race in which the viewer has cleared the board that they are looking at.
   * @param {Race} race
   * @param {boolean} mayHold  False if others are waiting for what the viewer does next.
   */
  follow(race, mayHold) {
    if (!this.#hasBegun && this.view.board?.base) {
      [this.#hasBegun, this.isHolding] = [true, mayHold];
      // The race's end can arrive before the answers to the last moves.
      this.view.show(cleared(this.view.board), { glide: false });
      celebrate(this.view, this.signal, byId("victory"));
    }
    if (this.isHolding && race.only_bots_left && !this.#isSkipping) {
      this.#isSkipping = true;
      // If this fails, the player still has the button that skips to the result.
      keepTrying(() => api("POST", `/races/${race.id}/finish`), { signal: this.signal }).catch(() => {});
    }
  }

  /** Show the result's headline and main button on the table. Call it once the result has been drawn. */
  present() {
    const main = /** @type {HTMLElement | null} */ (document.querySelector("#result .actions > .primary:not([hidden])"));
    setText(byId("victory-title"), byId("result-title").textContent ?? "");
    setText(byId("victory-line"), byId("result-line").textContent ?? "");
    Object.assign(byId("victory-again"), { hidden: !main, textContent: main?.textContent, onclick: () => main?.click() });
    byId("victory").hidden = false;
    byId("victory-title").focus();
  }
}

/**
 * Return the board with every card on its foundation.
 * @param {Board} board
 * @returns {Board}
 */
function cleared(board) {
  const suits = new Set([...board.foundations.flat().map((card) => card[1]), ..."CDHS"]);
  const first = RANKS.indexOf(board.base ?? "");
  const ranks = [...RANKS.slice(first), ...RANKS.slice(0, first)];
  const foundations = [...suits].map((suit) => ranks.map((rank) => rank + suit));
  return { ...board, foundations, reserve: board.reserve.map(() => []), tableau: board.tableau.map(() => []), waste: [], waste_count: 0, stock_count: 0 };
}
