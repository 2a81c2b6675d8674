// One board of the replay, showing whichever player is chosen for it.

import { BoardView } from "../board/board.js";
import { describeMove, pilesInMove, scoreOf } from "../board/piles.js";
import { keepTrying } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import { countCards } from "../lib/format.js";
import { fillIn, gettext } from "../lib/i18n.js";
import { nameWithKind } from "../lib/names.js";
import { moveAsPhrase } from "../review/words.js";

/** @import { Board } from "../lib/types.js" */
/** @import { Findings } from "../review/panel.js" */
/** @import { Playback } from "../review/playback.js" */

/**
 * Make a board for each of these players. Choosing one who is on the other board swaps the two.
 * @param {Playback} playback
 * @param {number[]} players
 * @param {() => void} onChange
 */
export function openScreens(playback, players, onChange) {
  /** @type {Screen[]} */
  const screens = players.map((player) => new Screen(playback, player, onChange, (wanted, replaced) => {
    screens.find((screen) => screen.player === wanted)?.load(replaced);
  }));
  return screens;
}

export class Screen {
  /** @type {Board[]} */ #boards = [];
  #shown = -1;

  /**
   * @param {Playback} playback
   * @param {number} player
   * @param {() => void} onChange
   * @param {(wanted: number, replaced: number) => void} beforeChoice
   */
  constructor(playback, player, onChange, beforeChoice) {
    const template = byId("screen", HTMLTemplateElement).content;
    this.root = /** @type {HTMLElement} */ (template.firstElementChild?.cloneNode(true));
    byId("screens").append(this.root);
    const part = (/** @type {string} */ selector) => /** @type {any} */ (this.root.querySelector(selector));
    /** @type {HTMLElement} */
    this.caption = part(".caption");
    this.view = new BoardView(part(".board"));
    this.playback = playback;
    this.player = player;

    /** @type {HTMLSelectElement} */
    const choice = part("select");
    for (const { user } of playback.games) choice.add(Object.assign(new Option(nameWithKind(user)), { translate: false }));
    /** @param {number} wanted */
    this.load = async (wanted) => {
      choice.selectedIndex = wanted;
      const isWanted = () => wanted === choice.selectedIndex;
      const say = (/** @type {string} */ text) => void (isWanted() && setText(this.caption, text));
      [this.player, this.#boards] = [wanted, []];
      this.root.classList.add("loading");
      say(gettext("Loading…"));
      const ask = async () => (isWanted() ? playback.games[wanted].boards() : []);
      const boards = await keepTrying(ask, { onDelay: () => say(gettext("The board did not load. Trying again…")) }).catch((error) => say(error.message));
      if (!boards?.length || !isWanted()) return;
      [this.#boards, this.#shown] = [boards, -1];
      this.root.classList.remove("loading");
      onChange();
    };
    /** @param {number} wanted */
    this.choose = (wanted) => {
      if (wanted === this.player) return;
      beforeChoice(wanted, this.player);
      this.load(wanted);
      onChange();
    };
    choice.onchange = () => this.choose(choice.selectedIndex);
    this.load(player);
  }

  get isVisible() {
    return this.root.offsetParent !== null;
  }

  /**
   * @param {number} seq  How many of the player's moves to show.
   * @param {Findings} [findings]  The review's findings for this player's game.
   */
  show(seq, findings) {
    const board = this.#boards[seq];
    if (!board) return;
    if (seq !== this.#shown) this.view.show(board, { glide: this.#shown >= 0 && Math.abs(seq - this.#shown) <= 3 });
    this.#shown = seq;
    const { moves } = this.playback.games[this.player];
    const advice = findings && adviceAt(seq, findings);
    this.view.mark("hinted", advice ? pilesInMove(board, advice.move) : []);
    this.caption.classList.toggle("advice", Boolean(advice));
    const latest = seq ? gettext("Move %(seq)s of %(total)s: %(move)s", { seq, total: moves.length, move: describeMove(this.#boards[seq - 1], moves[seq - 1][0]) }) : gettext("The deal");
    setText(this.caption, advice ? fillIn(advice.sentence, { move: moveAsPhrase(board, advice.move) }) : `${latest} · ${countCards(scoreOf(board))}`);
  }
}

/**
 * @param {number} seq
 * @param {Findings} findings
 */
function adviceAt(seq, findings) {
  const mistake = findings.mistakes.find((each) => each.seq === seq + 1);
  if (mistake) return { sentence: gettext("Better here: %(move)s"), move: mistake.better };
  const move = "lost_at" in findings && findings.winnable_until === seq && findings.winning_move;
  return move ? { sentence: gettext("A win from here: %(move)s"), move } : undefined;
}
