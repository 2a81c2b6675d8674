// Queues the player's moves for the server. A move is shown at once, kept until it is answered, and resent if needed.

import { CardMemory } from "./memory.js";
import { predict } from "./predict.js";

/** @import { Board, Game } from "../lib/types.js" */
/** @typedef {Omit<import("../lib/types.js").ErrorMessage, "type">} Problem */

/**
 * @typedef {object} Pending
 * @property {number} seq
 * @property {string} move
 * @property {boolean} sent  Whether it has been sent on the current connection.
 */

const RETRY_MS = 1000;
const OVERDUE_MS = 2000;

export class MoveQueue {
  /** @type {Game | null} The latest that the server has sent. */
  game = null;
  /** @type {Pending[]} */ #pending = [];
  /** @type {Board[]} The boards that undo goes back to, as far as this page has seen them. */
  #undoBoards = [];
  #retryTimer = 0;
  #waitingSince = 0; // when the wait for the first pending move's answer began
  memory = new CardMemory();
  hasReceivedGame = false; // whether the server has sent the Game on the current connection
  isServerBusy = false; // whether the server has said that it cannot store moves just now

  /**
   * @param {(message: object) => void} send
   * @param {{change: () => void, refusal: (problem: Problem, dropped: number) => void, stored?: (move: string, before: Board, after: Board) => void}} on
   */
  constructor(send, on) {
    this.send = send;
    this.on = on;
  }

  /** The moves that the server's Game does not show yet. */
  get unconfirmed() {
    const seq = this.game?.seq ?? 0;
    return this.#pending.filter((entry) => entry.seq > seq).map((entry) => entry.move);
  }

  /** The number of the latest move, answered or not. */
  get lastSeq() {
    return Math.max(this.game?.seq ?? 0, this.#pending.at(-1)?.seq ?? 0);
  }

  /** Whether no answer can be expected soon. */
  get isStalled() {
    return !this.hasReceivedGame || this.isServerBusy || (this.#pending.length > 0 && performance.now() - this.#waitingSince > OVERDUE_MS);
  }

  /** Every move that has had no answer, though it may be stored. */
  get unanswered() {
    return this.#pending.map(({ seq, move }) => ({ seq, move }));
  }

  /**
   * The board as it will be if every move is accepted. `known` is false if that cannot be predicted:
   * after a restart, or after an undo of a move that this page never saw.
   */
  get expected() {
    if (!this.game) return null;
    let board = this.game.board;
    const undoBoards = this.#undoBoards.slice();
    for (const move of this.unconfirmed) {
      if (move === "restart" || (move === "undo" && !undoBoards.length)) return { board, known: false };
      if (move === "undo") board = undoBoards.pop() ?? board;
      else if (move !== "stop") {
        undoBoards.push(board);
        board = this.memory.fillIn(predict(board, move));
      }
    }
    return { board, known: true };
  }

  /** @param {string} move */
  play(move) {
    this.#push(this.lastSeq + 1, move);
    this.sendAndShow();
  }

  /**
   * @param {number} seq
   * @param {string} move
   */
  #push(seq, move) {
    if (!this.#pending.length) this.#waitingSince = performance.now();
    this.#pending.push({ seq, move, sent: false });
  }

  sendAndShow() {
    this.#flush();
    this.on.change();
  }

  /**
   * Tell whether another tab's move numbers overlap or follow this tab's with no gap, as `merge` requires.
   * @param {{seq: number, move: string}[]} moves
   */
  canCompare(moves) {
    if (!moves.length) return true;
    const firstOwn = this.#pending[0]?.seq ?? 0;
    return moves[0].seq <= this.lastSeq + 1 && moves[moves.length - 1].seq >= firstOwn;
  }

  /**
   * Add another tab's unanswered moves to this tab's. Return how many were left out because the two tabs made different
   * moves.
   * @param {{seq: number, move: string}[]} moves
   */
  merge(moves) {
    const clash = moves.findIndex(({ seq, move }) => this.#pending.some((own) => own.seq === seq && own.move !== move));
    if (clash >= 0) return moves.length - clash;
    for (const { seq, move } of moves) if (seq > (this.#pending.at(-1)?.seq ?? 0)) this.#push(seq, move);
    return 0;
  }

  clear() {
    this.#pending = [];
  }

  /** Mark every pending move as unsent, so that the next connection sends it again. */
  disconnected() {
    this.hasReceivedGame = this.isServerBusy = false;
    for (const entry of this.#pending) entry.sent = false;
  }

  /**
   * Accept a Game from the server, and send any moves that are waiting.
   * @param {Game} game
   * @param {number} [ack]  The number of the move that it answers. If absent, the Game may come from a move in another
   *   window.
   * @param {() => void} [beforeSending]  Called after the Game is stored, and before waiting inputs are played.
   */
  receive(game, ack, beforeSending) {
    const answered = ack !== undefined && ack === this.#pending[0]?.seq ? this.#pending.shift() : undefined;
    if (!this.game || game.seq >= this.game.seq) {
      this.#updateUndoBoards(game, answered);
      this.memory.note(game.board);
      // The answer to a resent move may hold a later board, from which the wrong card would be announced.
      if (answered?.seq === game.seq && this.game?.seq === game.seq - 1) this.on.stored?.(answered.move, this.game.board, game.board);
      this.game = game;
    }
    if (answered || !this.hasReceivedGame) [this.isServerBusy, this.#waitingSince] = [false, performance.now()];
    this.hasReceivedGame = true;
    beforeSending?.();
    this.sendAndShow();
  }

  /** @param {Problem} problem */
  refuse(problem) {
    if (problem.seq !== this.#pending[0]?.seq) return; // an earlier refusal has already dealt with this move
    const count = this.#pending.length;
    this.isServerBusy = problem.code === "unavailable";
    if (this.isServerBusy) {
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => {
        for (const entry of this.#pending) entry.sent = false;
        this.#flush();
      }, RETRY_MS);
    } else {
      this.#pending = [];
    }
    this.on.refusal(problem, count - this.#pending.length);
    this.on.change();
  }

  close() {
    clearTimeout(this.#retryTimer);
  }

  #flush() {
    if (!this.hasReceivedGame || !this.game) return;
    for (const entry of this.#pending) {
      if (!entry.sent) this.send({ type: "move", seq: entry.seq, move: entry.move });
      entry.sent = true;
      // The server already has a move with this number. Hold back the rest until it confirms that it is this move,
      // because they may be stale.
      if (entry.seq <= this.game.seq) return;
    }
  }

  /**
   * @param {Game} game
   * @param {Pending | undefined} answered
   */
  #updateUndoBoards(game, answered) {
    if (!this.game || game.seq === this.game.seq) return;
    const move = game.seq === this.game.seq + 1 && answered?.seq === game.seq ? answered.move : null;
    if (move === "undo") this.#undoBoards.pop();
    else if (move === null || move === "restart") this.#undoBoards = [];
    else this.#undoBoards.push(this.game.board);
  }
}
