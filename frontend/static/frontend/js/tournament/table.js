// A tournament's list of players: its seeds before the start, and then its table and podium.

import { actionHandler } from "../lib/api.js";
import { byId, confirmThen, element, linkedName, nameElement, replaceIfChanged, setText } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { standingsRow } from "../lib/standings.js";

/** @import { Tournament, TournamentStanding, User } from "../lib/types.js" */
/** @typedef {{remove: (user: User) => Promise<unknown>, seed: (userIds: string[]) => Promise<unknown>}} HostActions */

/**
 * @param {Tournament} tournament
 * @param {string | undefined} myId
 * @param {HostActions | null} host
 */
export function showTable(tournament, myId, host) {
  const { format, status, started_at: hasStarted, standings, players, entrants } = tournament;
  const isScored = format === "arena" && Boolean(hasStarted);
  const isLive = status === "waiting" || status === "running";
  const hasPlaces = isScored || (hasStarted && !isLive); // A knockout's places mean little until it is over.
  setText(byId("table-title"), hasPlaces ? gettext("Standings") : ngettext("%(count)s player", "%(count)s players", players));
  setText(byId("first-column"), hasPlaces ? gettext("Place") : format === "knockout" ? pgettext("in a knockout", "Seed") : "#");
  setText(byId("table-note"), players > standings.length ? gettext("These are the first %(shown)s of %(players)s.", { shown: standings.length, players }) : "");
  byId("table-panel").classList.toggle("unscored", !isScored);
  replaceIfChanged(byId("standings"), standings.map((row, index) => {
    const { user, streak, paused } = row;
    const tags = [user.id === myId && gettext("you"), isLive && streak >= 2 && gettext("streak"), isLive && paused && pgettext("a player is", "paused")];
    const who = [linkedName(user, ...tags.map((tag) => tag || "")), ...(host && isLive ? [hostButtons(tournament, index, host, user.id === myId)] : [])];
    const line = standingsRow(hasPlaces ? row.place : (entrants.findIndex(({ id }) => id === user.id) + 1 || index + 1), who, ...(isScored ? [row.cards, row.points] : []));
    if (isScored) line.lastElementChild?.classList.add("total");
    return line;
  }));
}

/**
 * @param {Tournament} tournament
 * @param {number} index
 * @param {HostActions} host
 * @param {boolean} isOwnRow
 */
function hostButtons({ format, status, admission, standings }, index, host, isOwnRow) {
  const { user } = standings[index];
  const name = displayName(user);
  const remove = Object.assign(element("button", "link", gettext("Remove")), { ariaLabel: gettext("Remove %(name)s", { name }), value: user.id, hidden: isOwnRow });
  remove.onclick = () => confirmThen(gettext("Take %(name)s out of the tournament?", { name }), gettext("Remove"), actionHandler(() => host.remove(user)));
  if (!index || format !== "knockout" || status !== "waiting" || admission === "qualified") return element("small", "", remove);
  const order = standings.map((row) => row.user.id);
  order.splice(index - 1, 2, user.id, order[index - 1]);
  // The order is the button's value, so that the row is replaced whenever the order has changed.
  const raise = Object.assign(element("button", "link", gettext("Move up")), { ariaLabel: gettext("Move up %(name)s", { name }), value: order.join() });
  raise.onclick = actionHandler(() => host.seed(order));
  return element("small", "", raise, remove);
}

/** @param {Tournament} tournament */
export function showPodium({ status, format, standings }) {
  const best = status === "finished" ? standings.filter(({ place, points }) => place <= 3 && (points || format === "knockout")).slice(0, 4) : [];
  byId("podium").hidden = !best.length;
  replaceIfChanged(byId("podium"), best.map((row) => step(row, format === "arena")));
}

/**
 * @param {TournamentStanding} row
 * @param {boolean} isScored
 */
function step({ place, user, points }, isScored) {
  const score = isScored ? [element("small", "", ngettext("%(count)s point", "%(count)s points", points))] : [];
  return element("li", `place-${place}`, nameElement(user), element("div", "", element("b", "", String(place)), ...score));
}
