// The player's own board and its buttons.

import { BoardView } from "../board/board.js";
import { describeMove, describePile, pilesInMove, pilesOf, scoreOf } from "../board/piles.js";
import { listenToPointer } from "../board/pointer.js";
import { api, actionHandler } from "../lib/api.js";
import { announce, byId, confirmThen, setFittedText, setText, toast } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { sound } from "../lib/sound.js";
import { readStored, writeStored } from "../lib/storage.js";
import { Hand } from "../play/hand.js";
import { Intents } from "../play/intents.js";
import { listenToKeys } from "../play/keyboard.js";
import { MoveQueue } from "../play/move-queue.js";
import { conflictMessage, OtherTabs } from "./other-tabs.js";
import { OwnProgress } from "./own-progress.js";
import { promptFor } from "./prompts.js";

/** @import { Board, Game, Race } from "../lib/types.js" */
/** @import { Problem } from "../play/move-queue.js" */
/** @import { Situation } from "./prompts.js" */
/** @import { Kind } from "./kind.js" */

const SEEN_KEY = "duchess-seen"; // stores the cards seen in this tab's latest game

export class Table {
  view = new BoardView(byId("board"), { playable: true });
  ownProgress = new OwnProgress();
  isCelebrating = false; // if so, the cards are left alone
  #autoFinishedAtSeq = -1;
  #cardsStored = 0;
  #redealsWithoutMoves = 0; // in Demon, two in a row with no card to play mean that the game is stuck
  #hinted = { seq: -1, move: "" };
  /** @type {Race | null} */ #race = null;
  /** @type {OtherTabs | null} */ #tabs = null;

  /**
   * @param {Kind} kind
   * @param {(message: object) => void} send
   * @param {() => void} onChange
   */
  constructor(kind, send, onChange) {
    this.kind = kind;
    this.page = kind.page;
    this.redraw = onChange;
    const changed = () => {
      this.#tabs?.save();
      onChange();
    };
    this.queue = new MoveQueue(send, {
      change: () => {
        this.intents.resolve();
        changed();
      },
      refusal: (problem, dropped) => this.#explainRefusal(problem, dropped),
      stored: (move, before, after) => {
        this.ownProgress.noteMove(move, before, after);
        this.#announceMove(move, before, after);
      },
    });
    /** @type {Intents} */
    this.intents = new Intents(this.queue, { change: changed, notice: toast });
    const hand = new Hand(this.view, this.intents);
    listenToPointer(this.view, hand);
    const press = (/** @type {string} */ id) => byId(id).click();
    const commands = {
      a: () => press("sweep"),
      u: () => (byId("undo").hidden ? toast(gettext("Undo is off in this race.")) : press("undo")),
      h: () => (this.#race && byId("hint").hidden ? toast(kind.whyNoHints(this.#race)) : press("hint")),
      "?": () => press("open-help"),
    };
    listenToKeys(hand, { ...commands, ...this.#screenReaderCommands() }, () => !byId("table").hidden, this.view.signal);
    byId("open-help").onclick = () => byId("help", HTMLDialogElement).showModal();
    byId("sweep").onclick = () => this.intents.sweep();
    byId("undo").onclick = () => this.intents.play("undo");
    byId("restart").onclick = () =>
      confirmThen(kind.restartQuestion, gettext("Restart"), () => this.intents.play("restart"), gettext("Keep playing"));
    byId("stop").onclick = () =>
      confirmThen(gettext("End your game here? Your best score stands."), gettext("Stop my game"), () => this.intents.play("stop"), gettext("Keep playing"));
    byId("hint").onclick = actionHandler(() => this.#hint());
    byId("skip").onclick = actionHandler(() => api("POST", `/races/${this.page.id}/finish`));
  }

  /** Stop listening to the pointer, the keys and other tabs. */
  close() {
    this.view.close();
    this.queue.close();
  }

  /** Whether unanswered moves are stored, and so would survive closing this page. */
  get keepsMoves() {
    return this.#tabs?.canStore ?? true;
  }

  /** The number of moves and taps that the server has not confirmed. */
  get unsentCount() {
    return this.queue.unconfirmed.length + this.intents.waiting.length;
  }

  /** Note that the socket has opened or closed, so that another tab may send what this one cannot. */
  disconnected() {
    this.queue.disconnected();
    this.#tabs?.save();
  }

  /**
   * @param {Game} game
   * @param {number} [ack]
   */
  receive(game, ack) {
    const [isFirst, hadReceivedGame, tabs] = [!this.queue.game, this.queue.hasReceivedGame, this.#openTabs()];
    if (isFirst) this.#restoreSeenCards();
    this.queue.receive(game, ack, () => (hadReceivedGame ? tabs.retry() : tabs.adoptBacklogs(isFirst)));
    const { memory } = this.queue;
    if (memory.size > this.#cardsStored) writeStored(SEEN_KEY, { game: this.#gameKey, cards: memory }, "sessionStorage");
    this.#cardsStored = memory.size;
  }

  get #gameKey() {
    return `${this.page.id}:${this.page.me?.id}`;
  }

  /**
   * Discard the moves that never reached the server, and return their number. Call it once the race is over.
   * @param {number} seq  The number of the player's last stored move.
   */
  dropUnsent(seq) {
    return this.#openTabs().dropAll(seq);
  }

  /** Return the link to other tabs, creating it on first use, because a visitor has no user id until they join. */
  #openTabs() {
    return (this.#tabs ??= new OtherTabs(this.page, this.queue, this.intents, this.view.signal));
  }

  #restoreSeenCards() {
    const seen = readStored(SEEN_KEY, "sessionStorage");
    if (seen?.game === this.#gameKey) Object.assign(this.queue.memory, seen.cards);
  }

  /**
   * @param {Race} race
   * @param {Omit<Situation, "isRemoved" | "isStuck" | "myId">} situation
   */
  show(race, situation) {
    this.#race = race;
    this.intents.drawsAreFinal = race.undo !== "full";
    const { game, expected, unconfirmed } = this.queue;
    if (!game || !expected) return;
    const playing = game.status === "playing" && !this.intents.isStopping;
    const { board } = expected;
    if (!this.isCelebrating) this.view.show(board);
    const hint = this.#hinted.seq === game.seq && !unconfirmed.length ? this.#hinted.move : "";
    const hinted = hint ? pilesInMove(board, hint) : [];
    this.view.mark("marked", playing && !board.base && !hint ? ["r1", "r2", "r3", "r4"] : []);
    this.view.mark("hinted", hinted);
    this.view.mark("moves-whole", /^t\d-t/.test(hint) ? [hinted[0]] : []);
    this.view.mark("waiting", this.intents.waitingPiles);
    if (game.legal.some((move) => move.includes("-"))) this.#redealsWithoutMoves = 0;
    const isStuck = playing && !unconfirmed.length && (!game.legal.length || this.#redealsWithoutMoves > 1);
    byId("table").classList.toggle("stuck", isStuck);
    byId("table").classList.toggle("watching", situation.isWatching);
    const myId = this.page.me?.id ?? "";
    setFittedText(byId("prompt"), promptFor(this.kind, race, game, board, { isRemoved: race.removed.includes(myId), isStuck, myId, ...situation }));
    const mayEndRound = this.kind.hostMayEnd(race) && race.host === myId;
    setText(byId("skip"), mayEndRound ? gettext("End the round") : gettext("Skip to the result"));
    setButtonState("skip", true, game.status !== "playing" && !race.removed.includes(myId) && (race.only_bots_left || mayEndRound));
    setButtonState("sweep", playing && (game.sweep.length > 0 || unconfirmed.length > 0), true);

    const mayUndo = game.can_undo || unconfirmed.length > 0;
    setButtonState("undo", playing && mayUndo, race.undo !== "off");
    setButtonState("restart", playing && mayUndo, race.undo === "full");
    setButtonState("hint", playing, !this.kind.whyNoHints(race));
    setButtonState("stop", playing, true);

    // If every remaining card can go to a foundation, play them all. Try once for each position, so that a refusal
    // cannot cause a loop.
    if (!unconfirmed.length && game.sweep.length && scoreOf(board) + game.sweep.length === 52 && this.#autoFinishedAtSeq !== game.seq) {
      this.#autoFinishedAtSeq = game.seq;
      this.intents.sweep();
    }
  }

  /**
   * @param {string} move
   * @param {Board} before
   * @param {Board} after
   */
  #announceMove(move, before, after) {
    if (move === "redeal") this.#redealsWithoutMoves++;
    else if (move !== "draw") this.#redealsWithoutMoves = 0;
    const isInARun = this.queue.unconfirmed.length > 1;
    if (scoreOf(after) === 52) sound("win");
    else if (!isInARun) sound(scoreOf(after) > scoreOf(before) ? "home" : "card");
    if (isInARun) return;
    if (move === "draw") return announce(describePile(after, "w"));
    const source = move.includes("-") ? ` ${describePile(after, move.split("-")[0])}` : "";
    announce(`${describeMove(before, move)}.${source}`);
  }

  /** Return the shortcuts that read out the board, the legal moves and everyone's progress. */
  #screenReaderCommands() {
    /** @param {(game: Game) => string[]} words */
    const read = (words) => () => this.queue.game && announce(words(this.queue.game).join(". ") || gettext("None."));
    return {
      b: read(({ board }) => Object.keys(pilesOf(board)).map((pile) => describePile(board, pile))),
      m: read(({ board, legal }) => legal.map((move) => describeMove(board, move))),
      p: read(() => [...byId("progress").children].map((row) => [...row.children].map((part) => part.textContent).join(" "))),
    };
  }

  async #hint() {
    const { seq, move, winnable } = await api("GET", `/races/${this.page.id}/hint`);
    const { game } = this.queue;
    if (!game || seq !== game.seq) return;
    if (!move) return toast(winnable === false ? gettext("There is no win from here. Try undo.") : gettext("Not sure: the search ran out."));
    this.#hinted = { seq, move };
    this.redraw();
    toast(`${describeMove(game.board, move)}.`);
  }

  /**
   * @param {Problem} problem
   * @param {number} dropped  The number of moves dropped, including the refused one.
   */
  #explainRefusal(problem, dropped) {
    if (problem.code === "unavailable") return toast(gettext("The server is busy. Your moves are kept."));
    const lost = dropped + this.intents.waiting.length;
    this.intents.clear();
    if (problem.code === "seq_conflict") toast(conflictMessage(lost));
    else if (problem.code === "game_over") toast(ngettext("Your game has ended, so %(count)s move came too late.", "Your game has ended, so %(count)s moves came too late.", lost));
    else toast(lost > 1 ? `${problem.detail} ${ngettext("That also took back %(count)s later move.", "That also took back %(count)s later moves.", lost - 1)}` : problem.detail);
  }
}

/**
 * @param {string} id
 * @param {boolean} enabled
 * @param {boolean} offered
 */
function setButtonState(id, enabled, offered) {
  Object.assign(byId(id, HTMLButtonElement), { disabled: !enabled, hidden: !offered });
}
