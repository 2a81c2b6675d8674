// Gives a Board's piles names, and describes piles and moves in words.

import { capitalize, cardName, plural, rankName } from "../lib/format.js";

/** @import { Board } from "../lib/types.js" */

/**
 * Return each pile's cards, bottom card first, keyed by the name in its `data-pile`.
 * @param {Board} board
 * @returns {Record<string, (string | null)[]>}
 */
export function pilesOf(board) {
  /** @type {(prefix: string, piles: (string | null)[][]) => [string, (string | null)[]][]} */
  const named = (prefix, piles) => piles.map((cards, index) => [prefix + (index + 1), cards]);
  return Object.fromEntries([
    ...named("r", board.reserve),
    ["stock", board.stock_count ? [null] : []],
    ["w", board.waste],
    ...named("t", board.tableau),
    ...named("f", board.foundations),
  ]);
}

/**
 * @param {Board} board
 * @param {string} pile
 */
export const topCard = (board, pile) => pilesOf(board)[pile]?.at(-1);

/** @param {Board} board */
export const scoreOf = (board) => board.foundations.flat().length;

/** @param {Board} board */
export const cardsOut = (board) => scoreOf(board) + board.tableau.flat().length;

/** @param {Board} board */
export const canRedeal = (board) =>
  !board.stock_count && board.waste_count > 0 && board.redeals_left !== 0;

/**
 * @param {Board} board
 * @param {string} pile
 */
export function pileName(board, pile) {
  if (pile[0] === "r") return board.reserve.length === 1 ? "Reserve" : `Fan ${pile[1]}`;
  if (pile[0] === "f") return `Foundation ${pile[1] ?? ""}`.trim();
  return pile[0] === "t" ? `Pile ${pile[1]}` : pile === "w" ? "Waste" : "Stock";
}

/**
 * Describe a pile for a screen reader.
 * @param {Board} board
 * @param {string} pile
 */
export function describePile(board, pile) {
  const name = pileName(board, pile);
  if (pile === "stock") return `${name}: ${!board.stock_count && canRedeal(board) ? "empty, " : ""}${stockCaption(board)}`;
  const cards = pilesOf(board)[pile];
  const seen = cards.flatMap((card) => (card ? [cardName(card)] : [])).reverse();
  if (!cards.length) {
    return `${name}: empty${pile[0] === "f" && board.base ? `, starts with ${rankName(board.base)}` : ""}`;
  }
  if (pile[0] === "f" || pile === "w") return `${name}: ${seen[0] ?? "turning"}`;
  if (pile[0] === "t" && seen.length > 2) {
    return `${name}: ${seen[0]}, ${cards.length} cards from ${seen.at(-1)}`;
  }
  if (pile[0] === "r" && board.reserve.length === 1) return `${name}: ${seen[0] ?? "turning"}, ${plural(cards.length, "card")}`;
  return `${name}: ${seen.join(", on ")}`;
}

/**
 * Return the index of the foundation on which a card would land.
 * @param {Board} board
 * @param {string | null | undefined} card
 */
export function foundationFor(board, card) {
  const index = board.foundations.findIndex((pile) => !pile.length || pile[0]?.[1] === card?.[1]);
  return Math.max(index, 0);
}

/**
 * Return the names of a move's source and target piles. For a draw or a redeal, that is only the stock.
 * @param {Board} board  Before the move.
 * @param {string} move
 */
export function pilesInMove(board, move) {
  const [from, to] = move.split("-");
  if (!to) return ["stock"];
  return [from, to === "f" ? `f${foundationFor(board, topCard(board, from)) + 1}` : to];
}

/**
 * Return the card that a move plays. When a whole pile moves, that is its bottom card, which has to fit the target.
 * @param {Board} board  Before the move.
 * @param {string} move
 */
export function movedCard(board, move) {
  const [from, to] = move.split("-");
  return from[0] === "t" && to !== "f" ? pilesOf(board)[from][0] : topCard(board, from);
}

/**
 * @param {Board} board  Before the move.
 * @param {string} move
 */
export function describeMove(board, move) {
  const [, to] = move.split("-");
  if (!to) return capitalize(move);
  const [card, onto] = [movedCard(board, move), topCard(board, to)];
  const where = to === "f" ? "to a foundation" : onto ? `onto the ${cardName(onto)}` : "into a space";
  return `${card ? cardName(card) : "Card"} ${where}`;
}

/** @param {Board} board */
export function stockCaption(board) {
  if (board.stock_count) return board.redeals_left === 0 ? `${board.stock_count} · last` : String(board.stock_count);
  if (!canRedeal(board)) return "Empty";
  return board.redeals_left === null ? "Redeal" : plural(board.redeals_left, "redeal");
}
