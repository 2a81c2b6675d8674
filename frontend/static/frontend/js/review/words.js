// Turns a review's findings into sentences that name the cards.

import { movedCard, topCard } from "../board/piles.js";
import { capitalize, cardSign, percent } from "../lib/format.js";

/** @import { Board, Review, Swing, TurningPoint } from "../lib/types.js" */
/** @typedef {{you: string, your: string, You: string}} Pronouns */

export const SECOND_PERSON = { you: "you", your: "your", You: "You" };
export const THIRD_PERSON = { you: "them", your: "their", You: "They" };

const SIGNIFICANT_POINTS = 10; // points of win chance

/**
 * @param {Review} review
 * @param {number} seq
 */
const chanceAfter = ({ chances }, seq) => chances.filter(([from]) => from <= seq).at(-1)?.[1] ?? 0;

/** @param {string | null | undefined} card */
const cardPhrase = (card) => (card ? `the ${cardSign(card)}` : "a card");

/**
 * Describe a move as a phrase, such as "filling the space with the 9♣".
 * @param {Board} board  Before the move.
 * @param {string} move
 */
export function moveAsPhrase(board, move) {
  const [from, to] = move.split("-");
  if (!to) return move === "redeal" ? "redealing" : board.waste.length ? `drawing past ${cardPhrase(topCard(board, "w"))}` : "drawing";
  const card = cardPhrase(movedCard(board, move));
  if (to === "f") return board.base ? `playing ${card} up` : `choosing ${card} as the base`;
  if (!topCard(board, to)) return `filling the space with ${card}`;
  const isAPile = from[0] === "t" && board.tableau[Number(from[1]) - 1].length > 1;
  return isAPile ? `moving ${card}’s pile onto ${cardPhrase(topCard(board, to))}` : `putting ${card} on ${cardPhrase(topCard(board, to))}`;
}

/**
 * @param {Board} board  Before the move.
 * @param {Review | TurningPoint} review  It must have at least one mistake.
 * @param {Pronouns} who
 */
export function describeCostliestMove(board, review, who) {
  const [{ seq, move, better, before, after }] = review.mistakes;
  const outcome = chanceAfter(review, seq);
  const isStillWinnable = after < SIGNIFICANT_POINTS && "winnable_until" in review && (review.winnable_until ?? -1) >= seq;
  const aftermath = outcome >= after + SIGNIFICANT_POINTS
    ? ` As it happened, what turned up next lifted ${who.you} to ${percent(outcome)}.`
    : isStillWinnable ? " A win was still there, but hard to find." : "";
  const [[, to], [, betterTo]] = [move.split("-"), better.split("-")];
  const isOtherCardOnly = to && betterTo && (to === "f" ? !board.base : betterTo !== "f" && topCard(board, to) === topCard(board, betterTo));
  const leavesIt = better === "draw" && to;
  const advice = isOtherCardOnly ? cardPhrase(movedCard(board, better)) : leavesIt ? "leaving it and drawing" : moveAsPhrase(board, better);
  return `${capitalize(moveAsPhrase(board, move))} cost ${who.you} most: ${percent(before)} to ${percent(after)}. ${capitalize(advice)} was better.${aftermath}`;
}

/**
 * @param {Board} board  After the move.
 * @param {string} move
 * @param {Swing} swing
 * @param {Pronouns} who
 */
export function describeBadLuck(board, move, { seq, before, after }, who) {
  const card = cardPhrase(topCard(board, move === "draw" ? "w" : "r1"));
  return `Move ${seq} was just bad luck: turning up ${card} took ${who.your} chances from ${percent(before)} to ${percent(after)}.`;
}

/**
 * Say which attempt is reviewed, if the player went on to another.
 * @param {Review} review
 * @param {[string, number][]} moves
 * @param {Pronouns} who
 */
export function describeReviewedAttempt({ went_back_at: seq }, moves, who) {
  if (!seq) return "";
  const wentBack = moves[seq - 1][0] === "restart" ? "restarted" : "began to take it back";
  return `This is the attempt that set ${who.your} score. ${who.You} ${wentBack} at move ${seq}, and got no further.`;
}

/**
 * Explain the largest drop in win chance that was not the player's choice: a hinted or a copied move.
 * @param {Review} review
 * @param {Pronouns} who
 */
export function describeExcusedDrop({ excused: [drop] }, who) {
  if (!drop) return "";
  const change = `took the chance from ${percent(drop.before)} to ${percent(drop.after)}`;
  return drop.reason === "hint"
    ? `Move ${drop.seq} ${change}, but it was a hint, and no mistake of ${who.your}s: the solver saw the hidden cards, and a win after it.`
    : `Move ${drop.seq} ${change}, but it was copied from the earlier game.`;
}

/**
 * @param {Review} review
 * @param {Pronouns} who
 */
const describeEnding = ({ went_back_at }, who) => (went_back_at ? `${who.You.toLowerCase()} went back` : "the game ended");

/**
 * Say what chance was left if the game ended while it still had a fair one. Otherwise return an empty string.
 * @param {Review} review
 * @param {string} status
 * @param {Pronouns} who
 */
export function describeRemainingChance(review, status, who) {
  const last = review.chances.at(-1)?.[1] ?? 0;
  if (status === "won" || last < SIGNIFICANT_POINTS) return "";
  return `When ${describeEnding(review, who)}, the chance was still ${percent(last)}.`;
}

/**
 * Explain, where it could confuse, that the review counts only a cleared deal as a win, though a race can be won with
 * cards left.
 * @param {{status: string, mayHaveWonRace?: boolean}} game
 */
export const explainWinMeaning = ({ status, mayHaveWonRace }) =>
  status !== "won" && mayHaveWonRace ? "A race can be won on cards, without clearing the deal. In this review, a win means all 52 cards." : "";

/**
 * Describe what the solver proved, and return the move of the replay that shows it.
 * @param {TurningPoint} found
 * @param {{moves: [string, number][], status: string, mayHaveWonRace?: boolean}} game
 * @param {Board[]} boards
 * @param {Pronouns} who
 * @returns {{words: string, seq?: number, label?: string}}
 */
export function describeTurningPoint(found, { moves, status, mayHaveWonRace }, boards, who) {
  const { winnable_until: until, lost_at: lost, losing_move, winning_move, ended_winnable } = found;
  if (status === "won") return { words: `${who.You} found a win.` };
  if (lost === 0) return { words: "There was no win to find." };
  if (until === null) return { words: `We could not tell whether there was a win to find${lost ? `. There was none after move ${lost}` : ""}.` };
  const next = winning_move ? ` The way to it was ${moveAsPhrase(boards[until], winning_move)}.` : "";
  if (ended_winnable) return { words: `A win was still there when ${describeEnding(found, who)}.${next}`, seq: until, label: "Show the position" };
  if (losing_move) {
    const played = moveAsPhrase(boards[losing_move - 1], moves[losing_move - 1][0]);
    const [loss, win] = mayHaveWonRace ? ["left no way to clear the deal", "cleared it"] : ["lost the game", "won"];
    const way = winning_move ? ` ${who.You} could have ${win} by ${moveAsPhrase(boards[until], winning_move)}.` : "";
    return { words: `Move ${losing_move} ${loss}: ${played}.${describeVisibleRisk(found, losing_move)}${way}`, seq: until, label: "Show the position" };
  }
  const there = `A win was still there ${until ? `after move ${until}` : "at the deal"}.${next}`;
  const gone = lost ? `It was gone after move ${lost}. We could not tell which move lost it: the chart shades the range.` : "After that, we could not tell.";
  return { words: `${there} ${gone}`, seq: until, label: "Show the last known win" };
}

/**
 * Say how the losing move looked from the cards that the player could see.
 * @param {Review} review
 * @param {number} seq
 */
function describeVisibleRisk(review, seq) {
  const [before, after] = [chanceAfter(review, seq - 1), chanceAfter(review, seq)];
  if (review.mistakes[0]?.seq === seq) return " That is the mistake above.";
  if (before < SIGNIFICANT_POINTS) return " By then a win was very hard to find.";
  return before - after < SIGNIFICANT_POINTS ? " From the cards turned so far, it did not look like a big mistake." : "";
}
