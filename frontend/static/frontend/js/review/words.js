// Turns a review's findings into sentences that name the cards. `isMine` is true if the game is the reader's own.

import { movedCard, topCard } from "../board/piles.js";
import { theCardSign } from "../lib/card-names.js";
import { capitalize, percent, sentences } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

/** @import { Board, Review, Swing, TurningPoint } from "../lib/types.js" */

const SIGNIFICANT_POINTS = 10; // points of win chance

/**
 * @param {Review} review
 * @param {number} seq
 */
const chanceAfter = ({ chances }, seq) => chances.filter(([from]) => from <= seq).at(-1)?.[1] ?? 0;

/** @param {string | null | undefined} card */
const cardPhrase = (card) => (card ? theCardSign(card) : gettext("a card"));

/**
 * Describe a move as a phrase, such as "filling the space with the 9♣".
 * @param {Board} board  Before the move.
 * @param {string} move
 */
export function moveAsPhrase(board, move) {
  const [from, to] = move.split("-");
  // Translators: These name a move. They are the %(move)s of the review's sentences, and are never inflected.
  if (move === "redeal") return gettext("redealing");
  if (!to) return board.waste.length ? gettext("drawing past %(the_card)s", { the_card: cardPhrase(topCard(board, "w")) }) : gettext("drawing");
  const cards = { the_card: cardPhrase(movedCard(board, move)), the_target: cardPhrase(topCard(board, to)) };
  if (to === "f") return board.base ? gettext("playing %(the_card)s up", cards) : gettext("choosing %(the_card)s as the base", cards);
  if (!topCard(board, to)) return gettext("filling the space with %(the_card)s", cards);
  const isAPile = from[0] === "t" && board.tableau[Number(from[1]) - 1].length > 1;
  return isAPile ? gettext("moving %(the_card)s’s pile onto %(the_target)s", cards) : gettext("putting %(the_card)s on %(the_target)s", cards);
}

/**
 * @param {Board} board  Before the move.
 * @param {Review | TurningPoint} review  It must have at least one mistake.
 * @param {boolean} isMine
 */
export function describeCostliestMove(board, review, isMine) {
  const [{ seq, move, better, before, after }] = review.mistakes;
  const outcome = chanceAfter(review, seq);
  const isStillWinnable = after < SIGNIFICANT_POINTS && "winnable_until" in review && (review.winnable_until ?? -1) >= seq;
  const lifted = isMine
    ? gettext("As it happened, what turned up next lifted you to %(percent)s.", { percent: percent(outcome) })
    : gettext("As it happened, what turned up next lifted them to %(percent)s.", { percent: percent(outcome) });
  const aftermath = outcome >= after + SIGNIFICANT_POINTS ? lifted : isStillWinnable && gettext("A win was still there, but hard to find.");
  const [[, to], [, betterTo]] = [move.split("-"), better.split("-")];
  const isOtherCardOnly = to && betterTo && (to === "f" ? !board.base : betterTo !== "f" && topCard(board, to) === topCard(board, betterTo));
  const leavesIt = better === "draw" && to;
  const advice = isOtherCardOnly ? cardPhrase(movedCard(board, better)) : leavesIt ? gettext("leaving it and drawing") : moveAsPhrase(board, better);
  const values = { move: moveAsPhrase(board, move), before: percent(before), after: percent(after) };
  const cost = isMine ? gettext("%(move)s cost you most: %(before)s to %(after)s.", values) : gettext("%(move)s cost them most: %(before)s to %(after)s.", values);
  return sentences(capitalize(cost), capitalize(gettext("%(move)s was better.", { move: advice })), aftermath);
}

/**
 * @param {Review} review  It has no mistake.
 * @param {boolean} isMine
 */
export function describeNoMistake({ excused }, isMine) {
  if (!excused.length) return isMine ? gettext("No move cost you as much as 10 points of winning chance.") : gettext("No move cost them as much as 10 points of winning chance.");
  return isMine ? gettext("No move of your own cost you as much as 10 points of winning chance.") : gettext("No move of their own cost them as much as 10 points of winning chance.");
}

/**
 * @param {Board} board  After the move.
 * @param {string} move
 * @param {Swing} swing
 * @param {boolean} isMine
 */
export function describeBadLuck(board, move, { seq, before, after }, isMine) {
  const values = { seq, the_card: cardPhrase(topCard(board, move === "draw" ? "w" : "r1")), before: percent(before), after: percent(after) };
  return isMine
    ? gettext("Move %(seq)s was just bad luck: turning up %(the_card)s took your chances from %(before)s to %(after)s.", values)
    : gettext("Move %(seq)s was just bad luck: turning up %(the_card)s took their chances from %(before)s to %(after)s.", values);
}

/**
 * Say which attempt is reviewed, if the player went on to another.
 * @param {Review} review
 * @param {[string, number][]} moves
 * @param {boolean} isMine
 */
export function describeReviewedAttempt({ went_back_at: seq }, moves, isMine) {
  if (!seq) return "";
  const attempt = isMine ? gettext("This is the attempt that set your score.") : gettext("This is the attempt that set their score.");
  if (moves[seq - 1][0] === "restart") {
    return sentences(attempt, isMine ? gettext("You restarted at move %(seq)s, and got no further.", { seq }) : gettext("They restarted at move %(seq)s, and got no further.", { seq }));
  }
  return sentences(attempt, isMine
    ? gettext("You began to take it back at move %(seq)s, and got no further.", { seq })
    : gettext("They began to take it back at move %(seq)s, and got no further.", { seq }));
}

/**
 * Explain the largest drop in win chance that was not the player's choice: a hinted or a copied move.
 * @param {Review} review
 * @param {boolean} isMine
 */
export function describeExcusedDrop({ excused: [drop] }, isMine) {
  if (!drop) return "";
  const values = { seq: drop.seq, before: percent(drop.before), after: percent(drop.after) };
  if (drop.reason !== "hint") return gettext("Move %(seq)s took the chance from %(before)s to %(after)s, but it was copied from the earlier game.", values);
  return isMine
    ? gettext("Move %(seq)s took the chance from %(before)s to %(after)s, but it was a hint, and no mistake of yours: the solver saw the hidden cards, and a win after it.", values)
    : gettext("Move %(seq)s took the chance from %(before)s to %(after)s, but it was a hint, and no mistake of theirs: the solver saw the hidden cards, and a win after it.", values);
}

/**
 * Say what chance was left if the game ended while it still had a fair one. Otherwise return an empty string.
 * @param {Review} review
 * @param {string} status
 * @param {boolean} isMine
 */
export function describeRemainingChance(review, status, isMine) {
  const last = review.chances.at(-1)?.[1] ?? 0;
  if (status === "won" || last < SIGNIFICANT_POINTS) return "";
  const values = { percent: percent(last) };
  if (!review.went_back_at) return gettext("When the game ended, the chance was still %(percent)s.", values);
  return isMine ? gettext("When you went back, the chance was still %(percent)s.", values) : gettext("When they went back, the chance was still %(percent)s.", values);
}

/**
 * Explain, where it could confuse, that the review counts only a cleared deal as a win, though a race can be won with
 * cards left.
 * @param {{status: string, mayHaveWonRace?: boolean}} game
 */
export const explainWinMeaning = ({ status, mayHaveWonRace }) =>
  status !== "won" && mayHaveWonRace ? gettext("A race can be won on cards, without clearing the deal. In this review, a win means all 52 cards.") : "";

/**
 * Describe what the solver proved, and return the move of the replay that shows it.
 * @param {TurningPoint} found
 * @param {{moves: [string, number][], status: string, mayHaveWonRace?: boolean}} game
 * @param {Board[]} boards
 * @param {boolean} isMine
 * @returns {{words: string, seq?: number, label?: string}}
 */
export function describeTurningPoint(found, { moves, status, mayHaveWonRace }, boards, isMine) {
  const { winnable_until: until, lost_at: lost, losing_move, winning_move, ended_winnable } = found;
  if (status === "won") return { words: isMine ? gettext("You found a win.") : gettext("They found a win.") };
  if (lost === 0) return { words: gettext("There was no win to find.") };
  if (until === null) return { words: sentences(gettext("We could not tell whether there was a win to find."), lost ? gettext("There was none after move %(seq)s.", { seq: lost }) : "") };
  const winning = winning_move ? moveAsPhrase(boards[until], winning_move) : "";
  const way = winning && gettext("The way to it was %(move)s.", { move: winning });
  if (ended_winnable) {
    const wentBack = isMine ? gettext("A win was still there when you went back.") : gettext("A win was still there when they went back.");
    return { words: sentences(found.went_back_at ? wentBack : gettext("A win was still there when the game ended."), way), seq: until, label: gettext("Show the position") };
  }
  if (losing_move) {
    const played = { seq: losing_move, move: moveAsPhrase(boards[losing_move - 1], moves[losing_move - 1][0]) };
    const loss = mayHaveWonRace ? gettext("Move %(seq)s left no way to clear the deal: %(move)s.", played) : gettext("Move %(seq)s lost the game: %(move)s.", played);
    const words = sentences(loss, describeVisibleRisk(found, losing_move), winning && describeMissedWin(winning, Boolean(mayHaveWonRace), isMine));
    return { words, seq: until, label: gettext("Show the position") };
  }
  const there = until ? gettext("A win was still there after move %(seq)s.", { seq: until }) : gettext("A win was still there at the deal.");
  const gone = lost ? gettext("It was gone after move %(seq)s. We could not tell which move lost it: the chart shades the range.", { seq: lost }) : gettext("After that, we could not tell.");
  return { words: sentences(there, way, gone), seq: until, label: gettext("Show the last known win") };
}

/**
 * @param {string} move  From `moveAsPhrase`.
 * @param {boolean} mayHaveWonRace  If so, "won" would confuse.
 * @param {boolean} isMine
 */
function describeMissedWin(move, mayHaveWonRace, isMine) {
  if (mayHaveWonRace) return isMine ? gettext("You could have cleared it by %(move)s.", { move }) : gettext("They could have cleared it by %(move)s.", { move });
  return isMine ? gettext("You could have won by %(move)s.", { move }) : gettext("They could have won by %(move)s.", { move });
}

/**
 * Say how the losing move looked from the cards that the player could see.
 * @param {Review} review
 * @param {number} seq
 */
function describeVisibleRisk(review, seq) {
  const [before, after] = [chanceAfter(review, seq - 1), chanceAfter(review, seq)];
  if (review.mistakes[0]?.seq === seq) return gettext("That is the mistake above.");
  if (before < SIGNIFICANT_POINTS) return gettext("By then a win was very hard to find.");
  return before - after < SIGNIFICANT_POINTS ? gettext("From the cards turned so far, it did not look like a big mistake.") : "";
}
