// The race page of a practice game, which starts with moves copied from an earlier game. If it starts just before a
// mistake, it rates the player's new move.

import { api, keepTrying } from "../lib/api.js";
import { exactPercent, percent } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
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

/** @typedef {{words: string, isBetter?: boolean}} Prompt */

/**
 * @param {Mistake} mistake
 * @param {string} move
 * @returns {Prompt}
 */
function verdictOn({ options, before, after, move: old, better }, move) {
  const chances = { now: percent(options[move]), before: percent(after), best: percent(before) };
  if (move === old) return { words: gettext("The same move as last time: %(before)s. Undo to try another.", chances) };
  if (move === better || options[move] === before) return { words: gettext("Better, and as good as any: %(now)s, not %(before)s.", chances), isBetter: true };
  if (options[move] >= after + SIGNIFICANT_POINTS) {
    return { words: gettext("Better: about %(now)s, not %(before)s. The best has %(best)s.", { ...chances, now: exactPercent(options[move]) }), isBetter: true };
  }
  if (options[move] > after - SIGNIFICANT_POINTS) return { words: gettext("About the same: %(now)s, against %(before)s. Undo to try another.", chances) };
  return { words: gettext("Worse: %(now)s, against %(before)s. Undo to try another.", chances) };
}

class Practice extends Kind {
  restartQuestion = gettext("Go back to the deal, before the copied moves? Undo takes back one move at a time.");
  offersRematch = false;
  /**
   * @type {Map<string, Prompt>} The prompts for the mistake's position and for the position after each move from it.
   */
  #promptsByBoard = new Map();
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
    for (const move of Object.keys(mistake.options)) this.#promptsByBoard.set(boardKey(predict(board, move)), verdictOn(mistake, move));
    this.#promptsByBoard.set(boardKey(board), { words: gettext("Find better than %(move)s.", { move: moveAsPhrase(board, mistake.move) }) });
    this.redraw();
  }

  /**
   * @param {Race} _race
   * @param {Board} board
   */
  prompts(_race, board) {
    const prompt = this.#promptsByBoard.get(boardKey(board));
    // Keep showing a "Better" verdict, because a fast player moves on before reading it.
    if (prompt) this.#verdict = prompt.isBetter ? prompt.words : "";
    return { urgent: prompt?.words, idle: this.#verdict || gettext("Practice: this game counts in no table.") };
  }
}

export const openView = racePageOpener(Practice);
