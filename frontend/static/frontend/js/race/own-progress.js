// Works out the player's own counts from their board, because the server sends `progress` only about other players.

import { cardsOut, scoreOf } from "../board/piles.js";

/** @import { Board, Game } from "../lib/types.js" */
/** @import { ShownPlayer } from "../live/race-state.js" */

export class OwnProgress {
  #best = 0;
  #pass = 1; // Demon's board does not count its redeals

  /**
   * @param {string} move  A move that the server has stored.
   * @param {Board} before
   * @param {Board} after
   */
  noteMove(move, before, after) {
    const undoesARedeal = move === "undo" && !before.waste_count && after.waste_count === before.stock_count && !after.stock_count && after.waste_count > 0;
    this.#pass = move === "restart" ? 1 : this.#pass + Number(move === "redeal") - Number(undoesARedeal);
  }

  /**
   * Return the player with their counts brought up to date.
   * @param {ShownPlayer} known  The player as the latest Race lists them.
   * @param {Game} game
   * @param {Board} board  The board on the screen, with unconfirmed moves applied.
   * @returns {ShownPlayer}
   */
  of(known, game, board) {
    if (known.seq >= game.seq) this.#pass = known.pass;
    this.#best = Math.max(this.#best, known.best, scoreOf(game.board));
    return {
      ...known,
      score: scoreOf(board),
      best: this.#best,
      best_ms: this.#best > known.best ? Number.MAX_SAFE_INTEGER : known.best_ms,
      cards_out: cardsOut(board),
      reserve_left: board.reserve.flat().length,
      pass: board.redeals_left === null ? this.#pass : 2 - board.redeals_left,
    };
  }
}
