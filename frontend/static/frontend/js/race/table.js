// The player's own board and its buttons.

import { BoardView } from "../board/board.js";
import { describeMove, describePile, pilesInMove, pilesOf, scoreOf } from "../board/piles.js";
import { listenToPointer } from "../board/pointer.js";
import { api, attempt } from "../lib/api.js";
import { announce, byId, confirmThen, setText, toast } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { Hand } from "./hand.js";
import { Intents } from "./intents.js";
import { listenToKeys } from "./keyboard.js";
import { MoveQueue } from "./move-queue.js";

/** @import { Board, Game, Problem, Race } from "../lib/types.js" */

export class Table {
  view = new BoardView(byId("board"), { playable: true });
  #finishedFrom = -1;
  #barrenRedeals = 0; // in Demon, two in a row with no move on offer mean that none will come
  #hinted = { seq: -1, piles: /** @type {string[]} */ ([]) };

  /**
   * @param {(message: object) => void} send
   * @param {() => void} onChange
   */
  constructor(send, onChange) {
    this.queue = new MoveQueue(send, {
      change: () => {
        this.intents.resolve();
        onChange();
      },
      refusal: (problem) => this.#explain(problem),
      stored: (move, before, after) => this.#remark(move, before, after),
    });
    /** @type {Intents} */
    this.intents = new Intents(this.queue, { change: onChange, notice: toast });
    const hand = new Hand(this.view, this.intents);
    listenToPointer(this.view, hand);
    const press = (/** @type {string} */ id) => () => byId(id).hidden || byId(id).click();
    const commands = { a: press("sweep"), u: press("undo"), h: press("hint"), "?": press("open-help") };
    listenToKeys(hand, { ...commands, ...this.#readings() }, () => !byId("table").hidden);
    byId("open-help").onclick = () => byId("help", HTMLDialogElement).showModal();
    byId("sweep").onclick = () => this.intents.sweep();
    byId("undo").onclick = () => this.intents.play("undo");
    byId("restart").onclick = () =>
      confirmThen("Take back every move? The clock keeps running.", "Restart", () => this.intents.play("restart"));
    byId("stop").onclick = () =>
      confirmThen("End your game here? Your best score stands.", "Stop my game", () => this.intents.play("stop"));
  }

  /** @param {Race} race */
  show(race) {
    const { game, expected, ahead } = this.queue;
    if (!game || !expected) return;
    const playing = game.status === "playing";
    const { board } = expected;
    this.view.show(board);
    this.view.mark("marked", playing && !board.base ? ["r1", "r2", "r3", "r4"] : []);
    this.view.mark("waiting", this.intents.waitingPiles);
    if (game.legal.some((move) => move.includes("-"))) this.#barrenRedeals = 0;
    const isStuck = playing && !ahead.length && (!game.legal.length || this.#barrenRedeals > 1);
    byId("table").classList.toggle("stuck", isStuck);
    byId("table").classList.toggle("triumph", game.status === "won");
    setText(byId("prompt"), isStuck ? stuckPrompt(game) : promptFor(game, board, race));
    enable("sweep", playing && (game.sweep.length > 0 || ahead.length > 0), true);

    const mayUndo = game.can_undo || ahead.length > 0;
    enable("undo", playing && mayUndo, race.undo !== "off");
    enable("restart", playing && mayUndo, race.undo === "full");
    enable("hint", playing, race.seats === 1 && !race.sealed && !race.ghost);
    byId("hint").onclick = attempt(() => this.#hint(race.id));
    this.view.mark("hinted", this.#hinted.seq === game.seq && !ahead.length ? this.#hinted.piles : []);
    enable("stop", playing, true);

    // A game that is clearly won finishes itself, once: a refusal must not set off a loop.
    if (!ahead.length && game.sweep.length && scoreOf(board) + game.sweep.length === 52 && this.#finishedFrom !== game.seq) {
      this.#finishedFrom = game.seq;
      this.intents.sweep();
    }
  }

  /**
   * @param {string} move
   * @param {Board} before
   * @param {Board} after
   */
  #remark(move, before, after) {
    if (move === "redeal") this.#barrenRedeals++;
    else if (move !== "draw") this.#barrenRedeals = 0;
    const isInARun = this.queue.ahead.length > 1;
    if (scoreOf(after) === 52) sound("win");
    else if (!isInARun) sound(scoreOf(after) > scoreOf(before) ? "home" : "card");
    if (isInARun) return;
    if (move === "draw") return announce(describePile(after, "w"));
    const source = move.includes("-") ? ` ${describePile(after, move.split("-")[0])}` : "";
    announce(`${describeMove(before, move)}.${source}`);
  }

  /** What a screen reader's user can ask for. */
  #readings() {
    /** @param {(game: Game) => string[]} words */
    const read = (words) => () => this.queue.game && announce(words(this.queue.game).join(". ") || "None.");
    return {
      b: read(({ board }) => Object.keys(pilesOf(board)).map((pile) => describePile(board, pile))),
      m: read(({ board, legal }) => legal.map((move) => describeMove(board, move))),
      p: read(() => [...byId("progress").children].map((row) => [...row.children].map((part) => part.textContent).join(" "))),
    };
  }

  /** @param {string} raceId */
  async #hint(raceId) {
    const { seq, move, winnable } = await api("GET", `/races/${raceId}/hint`);
    const { game } = this.queue;
    if (!game || seq !== game.seq) return;
    if (!move) return toast(winnable === false ? "There is no win from here. Try undo." : "Not sure: the search ran out.");
    this.#hinted = { seq, piles: pilesInMove(game.board, move) };
    this.view.mark("hinted", this.#hinted.piles);
    toast(`${describeMove(game.board, move)}.`);
  }

  /** @param {Problem} problem */
  #explain(problem) {
    if (problem.code === "unavailable") return toast("The server is busy. Your moves are kept.");
    this.intents.clear();
    const stale = problem.code === "seq_conflict";
    toast(stale ? "This game moved on in another window. Here is how it stands." : problem.detail);
  }
}

/**
 * @param {string} id
 * @param {boolean} enabled
 * @param {boolean} offered
 */
function enable(id, enabled, offered) {
  Object.assign(byId(id, HTMLButtonElement), { disabled: !enabled, hidden: !offered });
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {Race} race
 */
function promptFor(game, board, race) {
  if (game.status === "won") return "All 52 are home! The others are finishing.";
  if (game.status !== "playing") return "Your game has ended. The others are finishing.";
  if (!board.base) return "Choose the base: tap a marked card.";
  if (race.practice) return "Practice: this game is not rated.";
  return race.players.some(({ status }) => status === "won") ? "Someone has won. Play for your place!" : "";
}

/** @param {Game} game */
function stuckPrompt({ can_undo, can_restart }) {
  const ways = [can_undo && "undo", can_restart && "restart"].filter(Boolean).join(", ");
  return `No moves are left. You can ${ways ? `${ways} or ` : ""}stop.`;
}
