// The player's moves on their way to the server: shown at once, kept until answered, and resent.

import { CardMemory } from "./memory.js";
import { predict } from "./predict.js";

/** @import { Board, Game } from "../lib/types.js" */
/** @typedef {Omit<import("../lib/types.js").ErrorMessage, "type">} Problem */

/**
 * @typedef {object} Pending
 * @property {number} seq
 * @property {string} move
 * @property {boolean} sent  On the present connection.
 */

const RETRY_MS = 1000;

export class MoveQueue {
  /** @type {Game | null} The latest that the server has sent. */
  game = null;
  /** @type {Pending[]} */ #pending = [];
  /** @type {Board[]} The boards that undo goes back to, as far as this page has seen them. */
  #trail = [];
  #retry = 0;
  memory = new CardMemory();
  greeted = false; // whether this connection has been sent the Game

  /**
   * @param {(message: object) => void} send
   * @param {{change: () => void, refusal: (problem: Problem, dropped: number) => void, stored?: (move: string, before: Board, after: Board) => void}} on
   */
  constructor(send, on) {
    this.send = send;
    this.on = on;
  }

  /** The moves that the server's Game does not show yet. */
  get ahead() {
    const seq = this.game?.seq ?? 0;
    return this.#pending.filter((entry) => entry.seq > seq).map((entry) => entry.move);
  }

  /** Every move that has had no answer, though it may be stored. */
  get unanswered() {
    return this.#pending.map(({ seq, move }) => ({ seq, move }));
  }

  /**
   * The board as it will be if every move is accepted. It is not `known` past a restart, or an
   * undo of a move that this page never saw.
   */
  get expected() {
    if (!this.game) return null;
    let board = this.game.board;
    const trail = this.#trail.slice();
    for (const move of this.ahead) {
      if (move === "restart" || (move === "undo" && !trail.length)) return { board, known: false };
      if (move === "undo") board = trail.pop() ?? board;
      else if (move !== "stop") {
        trail.push(board);
        board = this.memory.fillIn(predict(board, move));
      }
    }
    return { board, known: true };
  }

  /** @param {string} move */
  play(move) {
    const seq = Math.max(this.game?.seq ?? 0, this.#pending.at(-1)?.seq ?? 0) + 1;
    this.#pending.push({ seq, move, sent: false });
    this.#flush();
    this.on.change();
  }

  /**
   * Take on the moves that an earlier page left unanswered.
   * @param {{seq: number, move: string}[]} moves
   */
  resume(moves) {
    this.#pending = moves.map(({ seq, move }) => ({ seq, move, sent: false }));
  }

  /** A new connection knows nothing of what was sent on the last. */
  disconnected() {
    this.greeted = false;
    for (const entry of this.#pending) entry.sent = false;
  }

  /**
   * @param {Game} game
   * @param {number} [ack]  The move that it answers. Without one, it may be another window's.
   */
  receive(game, ack) {
    const answered = ack !== undefined && ack === this.#pending[0]?.seq ? this.#pending.shift() : undefined;
    if (!this.game || game.seq >= this.game.seq) {
      this.#extendTrail(game, answered);
      this.memory.note(game.board);
      // The answer to a repeated move shows a later board, which would tell of the wrong card.
      if (answered?.seq === game.seq && this.game?.seq === game.seq - 1) this.on.stored?.(answered.move, this.game.board, game.board);
      this.game = game;
    }
    this.greeted = true;
    this.#flush();
    this.on.change();
  }

  /** @param {Problem} problem */
  refuse(problem) {
    if (problem.seq !== this.#pending[0]?.seq) return; // it followed one that was refused
    const count = this.#pending.length;
    if (problem.code === "unavailable") {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => {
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
    clearTimeout(this.#retry);
  }

  #flush() {
    if (!this.greeted || !this.game) return;
    for (const entry of this.#pending) {
      if (!entry.sent) this.send({ type: "move", seq: entry.seq, move: entry.move });
      entry.sent = true;
      // That number is taken. Until the server says by this very move, the rest may be stale.
      if (entry.seq <= this.game.seq) return;
    }
  }

  /**
   * @param {Game} game
   * @param {Pending | undefined} answered
   */
  #extendTrail(game, answered) {
    if (!this.game || game.seq === this.game.seq) return;
    const move = game.seq === this.game.seq + 1 && answered?.seq === game.seq ? answered.move : null;
    if (move === "undo") this.#trail.pop();
    else if (move === null || move === "restart") this.#trail = [];
    else this.#trail.push(this.game.board);
  }
}
