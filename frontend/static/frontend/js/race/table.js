// The player's own board and its buttons.

import { BoardView } from "../board/board.js";
import { listenToPointer } from "../board/pointer.js";
import { describeMove, pilesInMove } from "../board/piles.js";
import { api, attempt } from "../lib/api.js";
import { byId, setText, toast } from "../lib/dom.js";
import { Intents } from "./intents.js";
import { MoveQueue } from "./move-queue.js";

/** @import { Board, Game, Problem, Race } from "../lib/types.js" */

export class Table {
  view = new BoardView(byId("board"), { playable: true });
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
    });
    /** @type {Intents} */
    this.intents = new Intents(this.queue, { change: onChange, notice: toast });
    listenToPointer(this.view, this.intents);
    byId("undo").onclick = () => this.intents.play("undo");
    byId("restart").onclick = () =>
      this.#confirm("restart", "Restart", "Take back every move? The clock keeps running.");
    byId("stop").onclick = () =>
      this.#confirm("stop", "Stop my game", "End your game here? Your best score stands.");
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
    setText(byId("prompt"), promptFor(game, board, race));

    const mayUndo = game.can_undo || ahead.length > 0;
    enable("undo", playing && mayUndo, race.undo !== "off");
    enable("restart", playing && mayUndo, race.undo === "full");
    enable("hint", playing, race.seats === 1 && !race.sealed);
    byId("hint").onclick = attempt(() => this.#hint(race.id));
    this.view.mark("hinted", this.#hinted.seq === game.seq && !ahead.length ? this.#hinted.piles : []);
    enable("stop", playing, true);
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

  /**
   * @param {string} move
   * @param {string} label
   * @param {string} question
   */
  #confirm(move, label, question) {
    const dialog = byId("confirm", HTMLDialogElement);
    setText(byId("confirm-text"), question);
    setText(byId("confirm-yes"), label);
    byId("confirm-yes").onclick = () => this.intents.play(move);
    dialog.showModal();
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
  if (!game.legal.length) return "No moves are left.";
  return race.players.some(({ status }) => status === "won") ? "Someone has won. Play for your place!" : "";
}
