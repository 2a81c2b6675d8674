// Predicts the board after a move, assuming that the server accepts it. It moves cards and checks no rules.

import { foundationFor, pilesOf } from "../board/piles.js";

/** @import { Board } from "../lib/types.js" */

/**
 * Return the board after a move. A card that the server has not sent yet is null, and is shown face down.
 * @param {Board} before
 * @param {string} move  A draw, a redeal, or a move between piles.
 * @returns {Board}
 */
export function predict(before, move) {
  const board = structuredClone(before);
  const isDemon = board.reserve.length === 1;
  if (move === "draw") {
    const count = Math.min(isDemon ? 3 : 1, board.stock_count);
    board.stock_count -= count;
    board.waste_count += count;
    board.waste = [...board.waste, ...Array(count).fill(null)].slice(-3);
  } else if (move === "redeal") {
    Object.assign(board, { stock_count: board.waste_count, waste_count: 0, waste: [] });
    board.redeals_left &&= board.redeals_left - 1;
  } else {
    const [from, to] = move.split("-");
    const piles = pilesOf(board);
    const cards = piles[from].splice(from[0] === "t" && to !== "f" ? 0 : -1);
    if (!cards.length) return before;
    (to === "f" ? board.foundations[foundationFor(board, cards[0])] : piles[to]).push(...cards);
    board.base ??= (to === "f" && cards[0]?.[0]) || null;
    if (from === "w" && --board.waste_count > board.waste.length) piles.w.unshift(null);
    if (isDemon && from[0] === "t" && !piles[from].length) piles[from].push(...piles.r1.splice(-1));
  }
  return board;
}
