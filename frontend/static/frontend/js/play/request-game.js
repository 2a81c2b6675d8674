// Plays a game that the server does not store, such as a lesson or a puzzle. Each request sends every move so far.

import { listenToPointer } from "../board/pointer.js";
import { keepTrying } from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { Hand } from "./hand.js";
import { Intents } from "./intents.js";
import { MoveQueue } from "./move-queue.js";

/** @import { BoardView } from "../board/board.js" */
/** @import { Board, Game } from "../lib/types.js" */

/** @template {{game: Omit<Game, "seq">}} Answer */
export class RequestGame {
  /** @type {string[]} The moves that stand. */ played = [];
  #lastRequest = Promise.resolve();

  /**
   * @param {BoardView} view
   * @param {object} hooks
   * @param {(moves: string[]) => Promise<Answer>} hooks.ask
   * @param {(answer: Answer) => void} hooks.answer  Called before the answer's board is shown.
   * @param {() => void} hooks.delay  Called when a request has failed, and will be sent again.
   * @param {() => void} hooks.change
   * @param {(move: string, before: Board, after: Board) => void} [hooks.stored]
   */
  constructor(view, hooks) {
    this.hooks = hooks;
    const send = (/** @type {any} */ { seq, move }) => {
      // If an earlier move was refused, this one is dropped.
      this.#lastRequest = this.#lastRequest.then(() => (seq === (this.queue.game?.seq ?? 0) + 1 ? this.#fetch(this.#after(move), seq) : undefined));
    };
    /** @type {MoveQueue} */
    this.queue = new MoveQueue(send, {
      change: () => {
        this.intents.resolve();
        hooks.change();
      },
      refusal: ({ detail }) => toast(detail),
      stored: hooks.stored,
    });
    /** @type {Intents} */
    this.intents = new Intents(this.queue, { change: hooks.change, notice: toast });
    this.hand = new Hand(view, this.intents);
    listenToPointer(view, this.hand);
  }

  /** Go to the first position, whatever state the game is in. */
  start() {
    this.intents.clear();
    this.#lastRequest = this.#lastRequest.then(() => {
      this.queue.clear();
      return this.#fetch([], this.queue.game ? this.queue.game.seq + 2 : 0); // the gap in numbers says that no move led here
    });
  }

  /** @param {string} move */
  #after(move) {
    return move === "undo" ? this.played.slice(0, -1) : [...this.played, move];
  }

  /**
   * @param {string[]} moves
   * @param {number} seq  The move's number, which keeps rising even when the game steps back.
   */
  async #fetch(moves, seq) {
    try {
      const answer = await keepTrying(() => this.hooks.ask(moves), { onDelay: this.hooks.delay });
      this.played = moves;
      if (answer.game.status !== "playing") this.queue.clear();
      this.hooks.answer(answer);
      this.queue.receive({ ...answer.game, seq }, seq);
    } catch (error) {
      this.queue.refuse({ code: "illegal_move", detail: /** @type {Error} */ (error).message, seq });
    }
  }
}
