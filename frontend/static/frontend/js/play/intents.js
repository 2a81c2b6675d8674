// Turns the player's input into moves. The server's list of `legal` moves decides what each tap does.

import { canRedeal, foundationFor, topCard } from "../board/piles.js";
import { gettext } from "../lib/i18n.js";

/** @import { Board } from "../lib/types.js" */
/** @import { MoveQueue } from "./move-queue.js" */

/**
 * One input that has not become a move yet. It is plain data, so that it can be stored over a reload.
 * @typedef {object} Intent
 * @property {"tap" | "stock" | "sweep" | "move"} kind
 * @property {string} [pile]  The pile to show as waiting.
 * @property {string | null} [card]  The card that was on top of that pile.
 * @property {boolean} [whole]  For a tap: whether to prefer moving the whole tableau pile.
 * @property {boolean} [mayRedeal]  For a tap on the stock: whether it may use up a redeal.
 * @property {boolean} [isBlind]  Whether it was made while a card that it may play was still face down.
 * @property {string} [move]
 */

// Rapid taps that empty the stock must not also use up the only redeal.
const PAUSE_BEFORE_REDEAL_MS = 700;
// Without this pause, taps queued during an outage would play each new card instantly, which only a program can do.
const SHOW_BEFORE_A_BLIND_MOVE_MS = 250;

export class Intents {
  /** @type {Intent[]} In order. One that must wait for the server holds back those after it. */
  #waiting = [];
  #stockTappedAt = -Infinity;
  #resolving = false;
  #isPausedToShowCard = false;
  drawsAreFinal = false; // whether this game's undo cannot take a draw back

  /**
   * @param {MoveQueue} queue
   * @param {{change: () => void, notice: (text: string) => void}} on
   */
  constructor(queue, on) {
    this.queue = queue;
    this.on = on;
  }

  get waiting() {
    return this.#waiting;
  }

  /** Whether the player has stopped their game, and the server has not confirmed it yet. */
  get isStopping() {
    return this.queue.unconfirmed.includes("stop") || this.#waiting.some(({ move }) => move === "stop");
  }

  get waitingPiles() {
    return this.#waiting.flatMap(({ kind, pile }) => (kind === "stock" ? "stock" : (pile ?? [])));
  }

  /**
   * Play a tapped pile's card to a foundation, or else to the first pile that accepts it, or else to a space.
   * @param {string} pile
   * @param {boolean} whole  Prefer to move the whole tableau pile.
   */
  tap(pile, whole) {
    if (pile === "stock") return this.#tapStock();
    const shown = this.queue.expected?.board;
    const card = shown && topCard(shown, pile);
    if (pile[0] === "f" || card === undefined) return;
    if (card && this.#waiting.some((intent) => intent.card === card)) return; // an input for this card is already waiting
    this.#add({ kind: "tap", pile, card, whole, isBlind: card === null });
  }

  /**
   * Play a dragged card without checking the move, since a drag names its target. If the move is illegal, the server
   * says why.
   * @param {string} from
   * @param {string} to
   */
  drop(from, to) {
    const shown = this.queue.expected?.board;
    const card = shown && topCard(shown, from);
    this.#waiting = this.#waiting.filter((intent) => !card || intent.card !== card);
    this.#add({ kind: "move", pile: from, card, move: `${from}-${to[0] === "f" ? "f" : to}` });
  }

  /** Play every card that can go to a foundation, as ordinary moves. */
  sweep() {
    const shown = this.queue.expected?.board;
    const isTurning = shown && ["w", "r1"].some((pile) => topCard(shown, pile) === null);
    this.#add({ kind: "sweep", isBlind: isTurning || this.#waiting.some(({ kind }) => kind === "stock") });
  }

  /** @param {string} move */
  play(move) {
    this.#add({ kind: "move", move });
  }

  /**
   * Return the piles that accept this pile's card. The list is empty while any move is unconfirmed.
   * @param {string} pile
   */
  targets(pile) {
    const { game, unconfirmed } = this.queue;
    if (!game || unconfirmed.length) return [];
    const foundation = `f${foundationFor(game.board, topCard(game.board, pile)) + 1}`;
    return targetsOf(game.legal, pile).map((to) => (to === "f" ? foundation : to));
  }

  clear() {
    this.#waiting = [];
  }

  /** @param {Intent[]} intents  The inputs that another tab, or this one before a reload, left waiting. */
  resume(intents) {
    this.#waiting.push(...intents);
  }

  /**
   * Drop the oldest waiting inputs, because another tab will play them.
   * @param {number} count  The number to drop.
   */
  handOver(count) {
    if (this.#waiting.splice(0, count).length) this.on.change();
  }

  /** Turn waiting inputs into moves, in order, until one has to wait for the server. */
  resolve() {
    if (this.#resolving || this.#isPausedToShowCard) return;
    this.#resolving = true;
    while (this.#waiting.length) {
      const { expected, game } = this.queue;
      if (game?.status !== "playing") this.clear();
      const [next] = this.#waiting;
      if (!next || !expected?.known) break;
      // An input is for one card. Drop it if another card has taken that card's place.
      const isStale = next.pile && next.card && next.card !== topCard(expected.board, next.pile);
      const moves = isStale ? [] : this.#movesFor(next, expected.board);
      if (moves === "wait") break;
      if (next.isBlind && moves.length) {
        this.#showBeforePlaying(next);
        break;
      }
      this.#waiting.shift();
      for (const move of moves) this.queue.play(move);
    }
    this.#resolving = false;
  }

  /** @param {Intent} intent */
  #showBeforePlaying(intent) {
    [intent.isBlind, this.#isPausedToShowCard] = [false, true];
    setTimeout(() => {
      this.#isPausedToShowCard = false;
      this.resolve();
      this.on.change();
    }, SHOW_BEFORE_A_BLIND_MOVE_MS);
  }

  /** @param {Intent} intent */
  #add(intent) {
    if (this.isStopping) return this.on.notice(gettext("You have stopped your game."));
    this.#waiting.push(intent);
    this.resolve();
    this.on.change();
  }

  #tapStock() {
    if (this.#wouldBuryAnUnseenCard()) return this.on.notice(gettext("No answer from the site yet. Draw again once the last card has turned."));
    const paused = performance.now() - this.#stockTappedAt > PAUSE_BEFORE_REDEAL_MS;
    const sawItEmpty = !this.queue.expected?.board.stock_count;
    this.#stockTappedAt = performance.now();
    this.#add({ kind: "stock", mayRedeal: paused && sawItEmpty });
  }

  /** Tell whether one more draw would permanently cover a card that the server has not revealed yet. */
  #wouldBuryAnUnseenCard() {
    const { expected, isStalled } = this.queue;
    if (!this.drawsAreFinal || !isStalled || !expected) return false;
    return topCard(expected.board, "w") === null || this.#waiting.some(({ kind }) => kind === "stock");
  }

  /**
   * @param {Intent} intent
   * @param {Board} board
   * @returns {string[] | "wait"}
   */
  #movesFor({ kind, pile = "", whole = false, mayRedeal, move = "" }, board) {
    if (kind === "move") return [move];
    if (kind === "tap") return this.#movesForTap(board, pile, whole);
    if (kind === "sweep") return this.queue.unconfirmed.length ? "wait" : (this.queue.game?.sweep ?? []);
    if (!board.base) return this.#rejectWith(gettext("Choose the base first: tap one of the marked cards."));
    if (board.stock_count) return ["draw"];
    if (!canRedeal(board)) return this.#rejectWith(gettext("The stock is used up."));
    if (board.redeals_left === null || mayRedeal) return ["redeal"];
    return this.#rejectWith(gettext("That was the last card. Pause, then tap again to redeal."));
  }

  /**
   * @param {Board} board
   * @param {string} pile
   * @param {boolean} whole
   * @returns {string[] | "wait"}
   */
  #movesForTap(board, pile, whole) {
    const { game, unconfirmed } = this.queue;
    if (!game) return [];
    const targets = targetsOf(game.legal, pile);
    if (unconfirmed.length) {
      // A card that could go to a foundation before the unconfirmed moves still can, so it need not wait.
      const same = game.board.base && topCard(board, pile) === topCard(game.board, pile);
      return same && !whole && targets.includes("f") && !unconfirmed.includes("undo") ? [`${pile}-f`] : "wait";
    }
    const rank = (/** @type {string} */ to) => (to === "f" ? (whole ? 3 : 0) : topCard(board, to) ? 1 : 2);
    const [best] = targets.sort((a, b) => rank(a) - rank(b));
    if (best) return [`${pile}-${best}`];
    return this.#rejectWith(
      board.base ? gettext("That card has nowhere to go yet.") : gettext("Choose the base first: tap one of the marked cards."),
    );
  }

  /** @param {string} reason */
  #rejectWith(reason) {
    this.on.notice(reason);
    return [];
  }
}

/**
 * @param {string[]} legal
 * @param {string} pile
 */
function targetsOf(legal, pile) {
  return legal.filter((move) => move.startsWith(`${pile}-`)).map((move) => move.split("-")[1]);
}
