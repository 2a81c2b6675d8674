// The race page of a practice game, which starts with moves copied from an earlier game. If it starts just before a
// mistake, it rates the player's new move.

import { api, keepTrying } from "../lib/api.js";
import { percent } from "../lib/format.js";
import { predict } from "../play/predict.js";
import { Kind } from "../race/kind.js";
import { racePageOpener } from "../race/page.js";
import { awaitAnalysis } from "../review/analysis.js";
import { moveAsPhrase } from "../review/words.js";

/** @import { Board, Mistake, PracticeSource, Race } from "../lib/types.js" */

// In points of win chance. Smaller differences are within the error of the estimates, except for the original move and
// the best one, which are estimated more precisely.
const SIGNIFICANT_POINTS = 10;

/**
 * Return a key that identifies a position within one deal. It leaves out the hidden cards, which a predicted board may
 * lack.
 * @param {Board} board
 */
const boardKey = ({ tableau, foundations, reserve, waste_count, stock_count, redeals_left }) =>
  JSON.stringify([tableau, foundations, reserve.map((pile) => pile.length), waste_count, stock_count, redeals_left]);

/**
 * @param {Mistake} mistake
 * @param {string} move
 */
function verdictOn({ options, before, after, move: old, better }, move) {
  const [now, then] = [percent(options[move]), percent(after)];
  if (move === old) return `The same move as last time: ${then}. Undo to try another.`;
  if (move === better || options[move] === before) return `Better, and as good as any: ${now}, not ${then}.`;
  if (options[move] >= after + SIGNIFICANT_POINTS) return `Better: about ${Math.round(options[move])}%, not ${then}. The best has ${percent(before)}.`;
  const verdict = options[move] > after - SIGNIFICANT_POINTS ? "About the same" : "Worse";
  return `${verdict}: ${now}, against ${then}. Undo to try another.`;
}

class Practice extends Kind {
  restartQuestion = "Go back to the deal, before the copied moves? Undo takes back one move at a time.";
  offersRematch = false;
  /**
   * @type {Map<string, string>} The prompts for the mistake's position and for the position after each move from it.
   */
  #promptsByBoard = new Map();
  #startKey = "";
  #verdict = "";

  /**
   * @param {Race} race
   * @param {Race | null} before
   */
  onRace({ practice }, before) {
    if (!before && practice) this.#loadMistake(practice).catch(() => {}); // without the analysis, this is an ordinary practice game
  }

  /** @param {PracticeSource} source */
  async #loadMistake({ race, user, seq }) {
    const { players } = await awaitAnalysis(race);
    const player = players.findIndex((each) => each.user.id === user);
    const mistake = players[player].mistakes.find((each) => each.seq === seq + 1);
    if (!mistake) return;
    const board = (await keepTrying(() => api("GET", `/races/${race}/replay/boards/${player}`))).boards[seq];
    this.#startKey = boardKey(board);
    for (const move of Object.keys(mistake.options)) this.#promptsByBoard.set(boardKey(predict(board, move)), verdictOn(mistake, move));
    this.#promptsByBoard.set(this.#startKey, `Find better than ${moveAsPhrase(board, mistake.move)}.`);
    this.redraw();
  }

  /**
   * @param {Race} _race
   * @param {Board} board
   */
  prompts(_race, board) {
    const here = boardKey(board);
    const urgent = this.#promptsByBoard.get(here);
    // Keep showing a "Better" verdict, because a fast player moves on before reading it.
    if (urgent) this.#verdict = here !== this.#startKey && urgent.startsWith("Better") ? urgent : "";
    return { urgent, idle: this.#verdict || "Practice: this game counts in no table." };
  }
}

export const openView = racePageOpener(Practice);
