// Describes where a player lost time against the winner.

import { cardsOut, scoreOf } from "../board/piles.js";
import { clockTime, sentences } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { moveAsPhrase } from "./words.js";

/** @import { Board } from "../lib/types.js" */
/** @typedef {{moves: [string, number][], boards: Board[]}} Played */

const SIGNIFICANT_MS = 2000;

// Translators: A stage of the game. It is the %(stage)s in "You lost most time %(stage)s".
/** @type {{name: string, isDone: (board: Board) => boolean}[]} */
const STAGES = [
  { name: gettext("choosing the base"), isDone: (board) => board.base !== null },
  { name: gettext("getting to 16 cards out"), isDone: (board) => cardsOut(board) >= 16 },
  { name: gettext("going from 16 cards out to 28"), isDone: (board) => cardsOut(board) >= 28 },
  { name: gettext("going from 28 cards out to 40"), isDone: (board) => cardsOut(board) >= 40 },
  { name: gettext("going from 40 cards out to the finish"), isDone: (board) => scoreOf(board) === 52 },
];

/**
 * Return the duration of each stage that the game completed.
 * @param {Played} game
 */
function stageTimes({ moves, boards }) {
  const seqs = STAGES.map(({ isDone }) => boards.findIndex(isDone)).filter((seq) => seq >= 0);
  const ends = seqs.map((seq) => moves[seq - 1]?.[1] ?? 0);
  return ends.map((ms, index) => ms - (ends[index - 1] ?? 0));
}

/**
 * @param {Played} game
 * @param {Played} winners
 * @param {boolean} isMine
 */
export function describeLostTime(game, winners, isMine) {
  const theirs = stageTimes(winners);
  const times = stageTimes(game);
  // The stage that the game never finished counts too, once it has taken longer than the winner's.
  const unfinished = (game.moves.at(-1)?.[1] ?? 0) - times.reduce((sum, ms) => sum + ms, 0);
  const stalledAt = unfinished > theirs[times.length] ? times.push(unfinished) - 1 : -1;
  const shared = times.slice(0, theirs.length).map((ms, index) => ({ name: STAGES[index].name, ms, theirs: theirs[index], isStalled: index === stalledAt }));
  const [worst] = shared.filter((stage) => stage.ms || stage.theirs).sort((a, b) => b.ms - b.theirs - (a.ms - a.theirs));
  if (!worst) return "";
  if (worst.ms - worst.theirs < SIGNIFICANT_MS) {
    return isMine ? gettext("You kept pace with the winner, as far as both games went.") : gettext("They kept pace with the winner, as far as both games went.");
  }
  const values = { stage: worst.name, time: clockTime(worst.ms), winners: clockTime(worst.theirs) };
  const slow = isMine
    ? gettext("You lost most time %(stage)s: %(time)s, against the winner’s %(winners)s.", values)
    : gettext("They lost most time %(stage)s: %(time)s, against the winner’s %(winners)s.", values);
  const stalled = isMine
    ? gettext("You lost most time %(stage)s: %(time)s without getting there, against the winner’s %(winners)s.", values)
    : gettext("They lost most time %(stage)s: %(time)s without getting there, against the winner’s %(winners)s.", values);
  return sentences(worst.isStalled ? stalled : slow, describeLongestPause(game, isMine));
}

/**
 * @param {Played} game
 * @param {boolean} isMine
 */
function describeLongestPause({ moves, boards }, isMine) {
  const pauses = moves.map(([move, ms], index) => ({ move, index, ms: ms - (moves[index - 1]?.[1] ?? 0) }));
  const [longest] = pauses.filter(({ move, index }) => index && !["stop", "undo", "restart"].includes(move)).sort((a, b) => b.ms - a.ms);
  if (!longest || longest.ms < 2 * SIGNIFICANT_MS) return "";
  const values = { time: clockTime(longest.ms), move: moveAsPhrase(boards[longest.index], longest.move) };
  return isMine
    ? gettext("After the first move, your longest pause was %(time)s, before %(move)s.", values)
    : gettext("After the first move, their longest pause was %(time)s, before %(move)s.", values);
}
