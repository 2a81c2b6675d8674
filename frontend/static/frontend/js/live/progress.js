// Each player's count, as a bar.

import { element, nameOf, setText } from "../lib/dom.js";
import { STATUS_WORDS } from "../lib/format.js";
import { byStanding } from "../lib/standings.js";

/** @import { ShownPlayer } from "./race-state.js" */

const RIVALS_ON_A_PHONE = 2;

/** @param {Pick<ShownPlayer, "user">} player  Who may be renamed during the race. */
const labelOf = ({ user }) => `${user.bot} ${user.name}`;

export class ProgressList {
  /** @type {Map<string, {label: string, row: HTMLElement, score: HTMLElement, fill: HTMLElement}>} */
  #rows = new Map();

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
  }

  /**
   * The player's own bar first, then the others from the leader down.
   * @param {ShownPlayer[]} players
   * @param {string | undefined} myId
   */
  show(players, myId) {
    const mine = (/** @type {ShownPlayer} */ player) => Number(player.user.id === myId);
    const order = [...players].sort((a, b) => mine(b) - mine(a) || byStanding(a, b));
    order.forEach((player, index) => {
      const known = this.#rows.get(player.user.id);
      if (known?.label !== labelOf(player)) known?.row.remove();
      const { row, score, fill } = known?.label === labelOf(player) ? known : this.#add(player, myId);
      const best = player.best > player.score ? ` (best ${player.best})` : "";
      const status = player.status in STATUS_WORDS ? `${STATUS_WORDS[player.status]} · ` : "";
      setText(score, `${status}${player.score}${best}`);
      fill.style.scale = `${player.score / 52} 1`;
      row.classList.toggle("minor", index > RIVALS_ON_A_PHONE);
      if (this.list.children[index] !== row) this.list.insertBefore(row, this.list.children[index]);
    });
  }

  /**
   * @param {ShownPlayer} player
   * @param {string | undefined} myId
   */
  #add({ user, tag }, myId) {
    const [score, fill] = [element("span", "score"), element("span")];
    const name = user.id === myId ? element("span", "name", "You") : nameOf(user);
    if (tag) name.prepend(element("span", "tag", tag), " "); // first, where a phone cannot cut it off
    const row = element("li", user.id === myId ? "mine" : "", name, score, element("span", "bar", fill));
    const parts = { label: labelOf({ user }), row, score, fill };
    this.#rows.set(user.id, parts);
    return parts;
  }
}
