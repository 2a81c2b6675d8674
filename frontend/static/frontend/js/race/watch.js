// The spectator's view: everyone's progress, and the leaders' boards if the host allows that.

import { BoardView } from "../board/board.js";
import { api } from "../lib/api.js";
import { variantName } from "../lib/card-names.js";
import { byId, element, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { nameWithKind } from "../lib/names.js";
import { byStanding } from "../lib/standings.js";
import { ProgressList } from "../live/progress.js";

/** @import { Pings } from "../live/pings.js" */
/** @import { ShownPlayer } from "../live/race-state.js" */
/** @import { Board, Player, Race } from "../lib/types.js" */

const FETCH_EVERY_MS = 1500;

export class Watch {
  #list = new ProgressList(byId("watch-progress"));
  /** @type {Map<string, {seq: number, board: Board}>} */ #boards = new Map();
  /** @type {{choice: HTMLSelectElement, view: BoardView}[]} */ #screens = [];
  /** @type {Race | null} */ #race = null;
  #fetchTimer = 0;

  /**
   * @param {Race} race
   * @param {ShownPlayer[]} players  The race's players, and any that its kind adds, such as a ghost.
   * @param {Pings} pings
   */
  show(race, players, pings) {
    const isFirst = !this.#race;
    if (race.version !== this.#race?.version) {
      byId("watch-tags").replaceChildren(...race.caveats.flatMap(({ label }) => [" ", element("span", "tag", label)]));
    }
    this.#race = race;
    setText(byId("watch-variant"), gettext("%(game)s race", { game: variantName(race.deal.variant) }));
    this.#list.show(players, undefined, pings);
    byId("watch").style.setProperty("--players", String(players.length));
    this.#list.fitToScreen({ hasOwnHeight: true });
    if (!race.open_boards || !isFirst) return;
    byId("watch-boards").hidden = false;
    byId("follow-field").hidden = race.players.length < 2;
    this.#screens = race.players.slice(0, 2).map((_, index) => this.#addScreen(race, index));
    this.#fetchMissingBoards();
    this.#fetchTimer = setInterval(() => this.#fetchMissingBoards(), FETCH_EVERY_MS);
  }

  close() {
    clearInterval(this.#fetchTimer);
    for (const { view } of this.#screens) view.close();
  }

  /** @param {{user: string, seq: number, board: Board}} update */
  receiveBoard({ user, seq, board }) {
    if (seq >= (this.#boards.get(user)?.seq ?? 0)) this.#boards.set(user, { seq, board });
    this.#draw();
  }

  /**
   * Show the leaders' boards. A leader who is already shown keeps the same screen. A phone shows only the first screen.
   */
  #followLeaders() {
    const choices = this.#screens.map(({ choice }) => choice).filter((choice) => choice.offsetParent);
    const isShown = (/** @type {Player} */ { user }) => Number(choices.some(({ value }) => value === user.id));
    const order = [...(this.#race?.players ?? [])].sort((a, b) => byStanding(a, b) || isShown(b) - isShown(a));
    const wanted = new Set(order.slice(0, choices.length).map(({ user }) => user.id));
    const spare = choices.filter(({ value }) => !wanted.delete(value));
    [...wanted].forEach((id, index) => (spare[index].value = id));
    this.#draw();
  }

  #draw() {
    for (const { choice, view } of this.#screens) {
      const board = this.#boards.get(choice.value)?.board;
      if (board && board !== view.board) view.show(board);
    }
  }

  /** Fetch any shown board that is missing or behind, because the socket sends a board only when its player moves. */
  #fetchMissingBoards() {
    if (byId("follow", HTMLInputElement).checked) this.#followLeaders();
    for (const { user, seq } of this.#race?.status === "running" ? this.#race.players : []) {
      const isShown = this.#screens.some(({ choice }) => choice.value === user.id);
      if (isShown && seq > (this.#boards.get(user.id)?.seq ?? -1)) {
        api("GET", `/races/${this.#race?.id}/boards/${user.id}`).then((update) => this.receiveBoard(update), () => {});
      }
    }
  }

  /**
   * @param {Race} race
   * @param {number} index
   */
  #addScreen(race, index) {
    const options = race.players.map(({ user }) => new Option(nameWithKind(user), user.id));
    const choice = Object.assign(element("select", "", ...options), { ariaLabel: gettext("Player"), selectedIndex: index, translate: false });
    const board = element("div", "board");
    byId("watch-boards").append(element("div", "watched", choice, board));
    choice.onchange = () => {
      byId("follow", HTMLInputElement).checked = false;
      this.#draw();
      this.#fetchMissingBoards();
    };
    return { choice, view: new BoardView(board) };
  }
}
