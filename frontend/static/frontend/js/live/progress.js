// Shows each player's counts, with a bar for their cards on the foundations and their cards out (those on the
// foundations or the tableau).

import { element, nameElement, setText } from "../lib/dom.js";
import { fitRows } from "../lib/fit-rows.js";
import { ordinal, STATUS_LABELS } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { byStanding } from "../lib/standings.js";

/** @import { Pings } from "./pings.js" */
/** @import { ShownPlayer } from "./race-state.js" */

const RIVALS_ON_A_PHONE = 2;
const SLOW_PING_MS = 300;
const MAX_ROWS_WITH_COUNTS = 12;

/**
 * Return a key that changes when a player is renamed during the race, so that their row is rebuilt.
 * @param {Pick<ShownPlayer, "user">} player
 */
const rowKeyOf = ({ user }) => `${user.bot} ${user.name}`;

/**
 * Return the player's place as text if there are more bars than a phone can show, and otherwise an empty string.
 * @param {ShownPlayer} player
 * @param {ShownPlayer[]} players
 */
function standingOf(player, players) {
  const place = 1 + players.filter((other) => byStanding(other, player) < 0).length;
  return players.length > 1 + RIVALS_ON_A_PHONE ? ` · ${gettext("%(ordinal)s of %(players)s", { ordinal: ordinal(place), players: players.length })}` : "";
}

export class ProgressList {
  /** @type {Map<string, {label: string, row: HTMLElement, score: HTMLElement, fill: HTMLElement, out: HTMLElement, counts: HTMLElement[], ping: HTMLElement}>} */
  #rows = new Map();

  /** @param {HTMLElement} list */
  constructor(list, { namesEveryone = false } = {}) {
    this.list = list;
    this.namesEveryone = namesEveryone;
  }

  /**
   * Show the viewer's bar first, and then the others from the leader down.
   * @param {ShownPlayer[]} players
   * @param {string | undefined} myId
   * @param {Pings} [pings]
   */
  show(players, myId, pings) {
    const mine = (/** @type {ShownPlayer} */ player) => Number(player.user.id === myId);
    const order = [...players].sort((a, b) => mine(b) - mine(a) || byStanding(a, b));
    order.forEach((player, index) => {
      const known = this.#rows.get(player.user.id);
      if (known?.label !== rowKeyOf(player)) known?.row.remove();
      const { row, score, fill, out, counts, ping } = known?.label === rowKeyOf(player) ? known : this.#add(player, myId);
      const best = player.best > player.score ? ` ${gettext("(best %(best)s)", { best: player.best })}` : "";
      const status = player.status in STATUS_LABELS ? `${STATUS_LABELS[player.status]} · ` : "";
      setText(score, `${status}${player.score}${best}${mine(player) ? standingOf(player, players) : ""}`);
      fill.style.scale = `${player.score / 52} 1`;
      out.style.scale = `${player.cards_out / 52} 1`;
      // Translators: These three stand side by side on a phone, so keep them short. The help dialog explains them.
      [gettext("%(cards)s out", { cards: player.cards_out }), gettext("reserve %(cards)s", { cards: player.reserve_left }), gettext("pass %(number)s", { number: player.pass })].forEach((words, at) => setText(counts[at], words));
      const ms = player.status === "playing" ? pings?.of(player.user.id) : undefined;
      setText(ping, ms === undefined ? "" : gettext("%(delay)s ms", { delay: ms }));
      ping.classList.toggle("slow", (ms ?? 0) >= SLOW_PING_MS);
      row.classList.toggle("minor", index > RIVALS_ON_A_PHONE);
      if (this.list.children[index] !== row) this.list.insertBefore(row, this.list.children[index]);
    });
    for (const [id, { row }] of this.#rows) {
      if (!players.some(({ user }) => user.id === id) && this.#rows.delete(id)) row.remove();
    }
  }

  /** Size the bars so that all of them fit on the screen, because nobody scrolls a projector. */
  fitToScreen({ hasOwnHeight = false, maxFontPx = 44 } = {}) {
    const isCrowded = this.#rows.size > MAX_ROWS_WITH_COUNTS;
    this.list.classList.add("fitted");
    this.list.classList.toggle("crowded", isCrowded);
    fitRows(this.list, this.#rows.size, { ...(isCrowded ? { rowEms: 2.1, columnEms: 11 } : { rowEms: 3.4, columnEms: 17 }), hasOwnHeight, maxFontPx });
  }

  /**
   * @param {ShownPlayer} player
   * @param {string | undefined} myId
   */
  #add({ user, tag }, myId) {
    const [score, fill, out, ping] = ["score", "up", "out", "ping"].map((className) => element("span", className));
    const counts = [0, 1, 2].map(() => element("span"));
    const name = user.id === myId && !this.namesEveryone ? element("span", "name", gettext("You")) : nameElement(user);
    if (tag) name.prepend(element("span", "tag", tag), " "); // the tag goes before the name, where a phone cannot cut it off
    const row = element("li", user.id === myId ? "mine" : "", name, ping, score, element("span", "bar", out, fill), element("span", "counts", ...counts.flatMap((count) => [count, " "])));
    const parts = { label: rowKeyOf({ user }), row, score, fill, out, counts, ping };
    this.#rows.set(user.id, parts);
    return parts;
  }
}
