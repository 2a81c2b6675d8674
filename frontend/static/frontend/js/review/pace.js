// Describes where a player lost time against the winner.

import { cardsOut, scoreOf } from "../board/piles.js";
import { clockTime } from "../lib/format.js";
import { moveAsPhrase } from "./words.js";

/** @import { Board } from "../lib/types.js" */
/** @import { Pronouns } from "./words.js" */
/** @typedef {{moves: [string, number][], boards: Board[]}} Played */

const SIGNIFICANT_MS = 2000;

/** @type {{name: string, isDone: (board: Board) => boolean}[]} */
const STAGES = [
  { name: "choosing the base", isDone: (board) => board.base !== null },
  { name: "getting to 16 cards out", isDone: (board) => cardsOut(board) >= 16 },
  { name: "going from 16 cards out to 28", isDone: (board) => cardsOut(board) >= 28 },
  { name: "going from 28 cards out to 40", isDone: (board) => cardsOut(board) >= 40 },
  { name: "going from 40 cards out to the finish", isDone: (board) => scoreOf(board) === 52 },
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
 * @param {Pronouns} who
 */
export function describeLostTime(game, winners, who) {
  const theirs = stageTimes(winners);
  const times = stageTimes(game);
  // The stage that the game never finished counts too, once it has taken longer than the winner's.
  const unfinished = (game.moves.at(-1)?.[1] ?? 0) - times.reduce((sum, ms) => sum + ms, 0);
  const stalledAt = unfinished > theirs[times.length] ? times.push(unfinished) - 1 : -1;
  const shared = times.slice(0, theirs.length).map((ms, index) => ({ name: STAGES[index].name, ms, theirs: theirs[index], isStalled: index === stalledAt }));
  const [worst] = shared.filter((stage) => stage.ms || stage.theirs).sort((a, b) => b.ms - b.theirs - (a.ms - a.theirs));
  if (!worst) return "";
  if (worst.ms - worst.theirs < SIGNIFICANT_MS) return `${who.You} kept pace with the winner, as far as both games went.`;
  return `${who.You} lost most time ${worst.name}: ${clockTime(worst.ms)}${worst.isStalled ? " without getting there" : ""}, against the winner’s ${clockTime(worst.theirs)}.${describeLongestPause(game, who)}`;
}

/**
 * @param {Played} game
 * @param {Pronouns} who
 */
function describeLongestPause({ moves, boards }, who) {
  const pauses = moves.map(([move, ms], index) => ({ move, index, ms: ms - (moves[index - 1]?.[1] ?? 0) }));
  const [longest] = pauses.filter(({ move, index }) => index && !["stop", "undo", "restart"].includes(move)).sort((a, b) => b.ms - a.ms);
  if (!longest || longest.ms < 2 * SIGNIFICANT_MS) return "";
  return ` After the first move, ${who.your} longest pause was ${clockTime(longest.ms)}, before ${moveAsPhrase(boards[longest.index], longest.move)}.`;
}
