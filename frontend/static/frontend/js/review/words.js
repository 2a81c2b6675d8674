// A review's findings, in a player's words and cards.

import { movedCard, topCard } from "../board/piles.js";
import { capitalize, cardSign, percent } from "../lib/format.js";

/** @import { Board, Review, Swing, TurningPoint } from "../lib/types.js" */
/** @typedef {{you: string, your: string, You: string}} Pronouns */

export const OWN = { you: "you", your: "your", You: "You" };
export const ANOTHERS = { you: "them", your: "their", You: "They" };

/** @param {string | null | undefined} card */
const the = (card) => (card ? `the ${cardSign(card)}` : "a card");

/**
 * Such as "filling the space with the 9♣".
 * @param {Board} board  Before the move.
 * @param {string} move
 */
export function doing(board, move) {
  const [from, to] = move.split("-");
  if (!to) return move === "redeal" ? "redealing" : board.waste.length ? `drawing past ${the(topCard(board, "w"))}` : "drawing";
  const card = the(movedCard(board, move));
  if (to === "f") return board.base ? `playing ${card} up` : `choosing ${card} as the base`;
  if (!topCard(board, to)) return `filling the space with ${card}`;
  const isAPile = from[0] === "t" && board.tableau[Number(from[1]) - 1].length > 1;
  return isAPile ? `moving ${card}’s pile onto ${the(topCard(board, to))}` : `putting ${card} on ${the(topCard(board, to))}`;
}

/**
 * @param {Board} board  Before the move.
 * @param {Review} review  With a mistake.
 * @param {Pronouns} who
 */
export function costliest(board, { mistakes: [{ seq, move, better, before, after }], chances }, who) {
  const outcome = chances.filter(([from]) => from <= seq).at(-1)?.[1] ?? 0;
  const reprieve = outcome >= after + 10 ? ` As it happened, the next card lifted ${who.you} to ${percent(outcome)}.` : "";
  const [[, to], [, betterTo]] = [move.split("-"), better.split("-")];
  const isOtherCardOnly = to && betterTo && (to === "f" ? !board.base : betterTo !== "f" && topCard(board, to) === topCard(board, betterTo));
  const leavesIt = better === "draw" && to;
  const advice = isOtherCardOnly ? the(movedCard(board, better)) : leavesIt ? "leaving it and drawing" : doing(board, better);
  return `${capitalize(doing(board, move))} cost ${who.you} most: ${percent(before)} to ${percent(after)}. ${capitalize(advice)} was better.${reprieve}`;
}

/**
 * @param {Board} board  After the move.
 * @param {string} move
 * @param {Swing} swing
 * @param {Pronouns} who
 */
export function badLuck(board, move, { before, after }, who) {
  const card = the(topCard(board, move === "draw" ? "w" : "r1"));
  return `Bad luck, and no mistake: turning up ${card} took ${who.your} chances from ${percent(before)} to ${percent(after)}.`;
}

/**
 * For a game that ended while it still had a fair chance.
 * @param {Review} review
 * @param {string} status
 */
export function leftOver({ chances }, status) {
  const last = chances.at(-1)?.[1] ?? 0;
  if (status === "won" || last < 10) return "";
  return `When the game ${status === "stopped" ? "was stopped" : "ran out of time"}, its chance was still ${percent(last)}.`;
}

/**
 * What the solver proved, and the move of the replay to show for it.
 * @param {TurningPoint} found
 * @param {{moves: [string, number][], status: string}} game
 * @param {Board[]} boards
 * @param {Pronouns} who
 * @returns {{words: string, seq?: number, label?: string}}
 */
export function hindsight({ winnable_until: until, lost_at: lost, losing_move, winning_move, ended_winnable, mistakes }, { moves, status }, boards, who) {
  if (status === "won") return { words: `${who.You} found a win.` };
  if (lost === 0) return { words: "There was no win to find." };
  if (until === null) return { words: `We could not tell whether there was a win to find${lost ? `. There was none after move ${lost}` : ""}.` };
  const way = winning_move ? ` A win began with ${doing(boards[until], winning_move)}.` : "";
  const next = way.replace("A win", "It");
  if (ended_winnable) return { words: `A win was still there when the game ended.${next}`, seq: until, label: "Show the position" };
  if (losing_move) {
    const blame = mistakes[0]?.seq === losing_move ? " It is the same move as above." : mistakes.some(({ seq }) => seq === losing_move) ? "" : " From the cards turned so far, it did not look like a big mistake.";
    const played = doing(boards[losing_move - 1], moves[losing_move - 1][0]);
    return { words: `Move ${losing_move} lost the game: ${played}.${way}${blame}`, seq: until, label: "Show the position" };
  }
  const there = `A win was still there ${until ? `after move ${until}` : "at the deal"}.${next}`;
  const gone = lost ? `It was gone after move ${lost}. We could not tell which move lost it: the chart shades the range.` : "After that, we could not tell.";
  return { words: `${there} ${gone}`, seq: until, label: "Show the last known win" };
}
