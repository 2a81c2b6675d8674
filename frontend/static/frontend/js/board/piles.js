// Gives a Board's piles names, and describes piles and moves in words.

import { cardName, rankName, theCard } from "../lib/card-names.js";
import { countCards } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";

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
  if (pile[0] === "r") return board.reserve.length === 1 ? gettext("Reserve") : gettext("Fan %(number)s", { number: pile[1] });
  if (pile[0] === "f") return pile[1] ? gettext("Foundation %(number)s", { number: pile[1] }) : gettext("Foundation");
  return pile[0] === "t" ? gettext("Pile %(number)s", { number: pile[1] }) : pile === "w" ? gettext("Waste") : gettext("Stock");
}

/**
 * Describe a pile for a screen reader.
 * @param {Board} board
 * @param {string} pile
 */
export const describePile = (board, pile) => gettext("%(pile)s: %(contents)s", { pile: pileName(board, pile), contents: describeContents(board, pile) });

/**
 * @param {Board} board
 * @param {string} pile
 */
function describeContents(board, pile) {
  if (pile === "stock") return canRedeal(board) ? `${gettext("empty")}, ${stockCaption(board)}` : stockCaption(board);
  const cards = pilesOf(board)[pile];
  if (!cards.length) return pile[0] === "f" && board.base ? gettext("empty, starts with %(rank)s", { rank: rankName(board.base) }) : gettext("empty");
  // Translators: This is said of a card that the server has not revealed yet.
  const [top = gettext("turning"), ...beneath] = cards.flatMap((card) => (card ? [cardName(card)] : [])).reverse();
  if (pile[0] === "f" || pile === "w") return top;
  if (pile[0] === "t" && beneath.length > 1) {
    return ngettext("%(top)s, %(count)s card from %(bottom)s", "%(top)s, %(count)s cards from %(bottom)s", cards.length, { top, bottom: beneath[beneath.length - 1] });
  }
  if (pile[0] === "r" && board.reserve.length === 1) return `${top}, ${countCards(cards.length)}`;
  return beneath.reduce((above, card) => gettext("%(above)s, on %(card)s", { above, card }), top);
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
  if (!to) return moveName(move);
  const [moved, onto] = [movedCard(board, move), topCard(board, to)];
  const card = moved ? cardName(moved) : gettext("Card");
  if (to === "f") return gettext("%(card)s to a foundation", { card });
  return onto ? gettext("%(card)s onto %(the_card)s", { card, the_card: theCard(onto) }) : gettext("%(card)s into a space", { card });
}

/** @param {string} move  One that names no pile. */
export function moveName(move) {
  /** @type {Record<string, string>} */
  const names = { draw: pgettext("a move", "Draw"), redeal: pgettext("a move", "Redeal"), undo: pgettext("a move", "Undo"), restart: pgettext("a move", "Restart"), stop: pgettext("a move", "Stop") };
  return names[move];
}

/** @param {Board} board */
export function stockCaption(board) {
  if (board.stock_count) return board.redeals_left === 0 ? pgettext("the last pass through the stock", "%(cards)s · last", { cards: board.stock_count }) : String(board.stock_count);
  if (!canRedeal(board)) return gettext("Empty");
  return board.redeals_left === null ? gettext("Redeal") : ngettext("%(count)s redeal", "%(count)s redeals", board.redeals_left);
}
