// A series' lists: the standings, the rounds, and the people whom the host can admit.

import { actionHandler } from "../lib/api.js";
import { byId, confirmThen, element, linkedName, nameElement, replaceIfChanged } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { standingsRow } from "../lib/standings.js";

/** @import { Race, Series, Standing, User } from "../lib/types.js" */
/** @typedef {(action: string, body: object) => Promise<unknown>} PostToSeries */

/** @type {Record<string, string>} */
const ROUND_LABELS = { waiting: gettext("Waiting"), countdown: gettext("Under way"), running: gettext("Under way"), finished: gettext("Finished") };

/**
 * @param {Series} series
 * @param {Race | null} round
 * @param {User | null} me
 * @param {PostToSeries} postToSeries
 */
export function showTables(series, round, me, postToSeries) {
  const postAsHost = series.host === me?.id ? postToSeries : null;
  for (const kind of /** @type {const} */ (["asking", "removed"])) {
    const rows = postAsHost && (kind === "removed" || series.status === "running") ? series[kind].map((user) => nonMemberRow(user, kind, postAsHost)) : [];
    byId(`${kind}-panel`).hidden = !rows.length;
    replaceIfChanged(byId(kind), rows);
  }
  replaceIfChanged(byId("standings"), series.standings.map((row) => playerRow(row, series, round, me, postAsHost)));
  replaceIfChanged(byId("rounds"), series.schedule.map((each) => roundRow(each, series.status === "stopped" && !series.night ? null : postAsHost, !series.night || series.status === "running")));
}

/**
 * @param {Standing} row
 * @param {Series} series
 * @param {Race | null} round
 * @param {User | null} me
 * @param {PostToSeries | null} postAsHost
 */
function playerRow({ place, user, playing, points, cards, results }, series, round, me, postAsHost) {
  const who = [linkedName(user, user.id === me?.id ? gettext("you") : "", user.id === series.host ? gettext("host") : "", playing ? "" : pgettext("a player has", "left"))];
  const counted = series.schedule.filter((each) => each.status === "finished" && !each.void);
  const byRound = counted.map(({ race }) => results[race]?.points ?? pgettext("a round", "missed")).join(", ");
  const details = element("small", "", counted.length > 1 ? gettext("By round: %(points)s", { points: byRound }) : "");
  const seat = round?.status === "waiting" && round.players.find((player) => player.user.id === user.id);
  if (seat) details.append(element("span", seat.ready ? "is-ready" : "", seat.ready ? pgettext("a player is", "Ready") : pgettext("a player is", "Not ready")));
  if (postAsHost && user.id !== series.host) {
    const remove = actionHandler(() => postAsHost("leave", { user: user.id }));
    const question = gettext("Take %(name)s out of the series and off its standings?", { name: displayName(user) });
    details.append(button("link", gettext("Remove"), gettext("Remove %(name)s", { name: displayName(user) }), user.id, () => confirmThen(question, gettext("Remove"), remove)));
  }
  const row = standingsRow(place, [...who, details], cards, points);
  row.lastElementChild?.classList.add("total");
  return row;
}

/**
 * @param {Series["schedule"][number]} round
 * @param {PostToSeries | null} postAsHost
 * @param {boolean} isReplayedIfVoid
 */
function roundRow({ race, number, status, void: isVoid }, postAsHost, isReplayedIfVoid) {
  const title = gettext("Round %(number)s", { number });
  const row = element("li", "", element("span", "name", title, element("small", "", isVoid && status !== "cancelled" ? pgettext("a round is", "Void") : ROUND_LABELS[status])));
  if (status === "finished") {
    row.append(Object.assign(element("a", "", gettext("Replay")), { href: `/races/${race}/replay`, ariaLabel: isVoid ? gettext("Replay of void Round %(number)s", { number }) : gettext("Replay of Round %(number)s", { number }) }));
  }
  if (postAsHost && !isVoid && (status === "finished" || status === "running")) {
    const act = actionHandler(() => postAsHost("void", { race }));
    const question = isReplayedIfVoid ? gettext("Round %(number)s will score nothing, and be played again on a new deal.", { number }) : gettext("Round %(number)s will score nothing.", { number });
    row.append(button("link", pgettext("verb", "Void"), gettext("Void Round %(number)s", { number }), `${race} ${isReplayedIfVoid}`, () => confirmThen(question, gettext("Void it"), act)));
  }
  return row;
}

/**
 * @param {User} user
 * @param {"asking" | "removed"} kind
 * @param {PostToSeries} postAsHost
 */
function nonMemberRow(user, kind, postAsHost) {
  const name = displayName(user);
  const act = (/** @type {string} */ action) => actionHandler(() => postAsHost(action, { user: user.id }));
  if (kind === "removed") return element("li", "", nameElement(user), button("link", gettext("Let back in"), gettext("Let back in %(name)s", { name }), user.id, act("admit")));
  const admit = button("primary", gettext("Admit"), gettext("Admit %(name)s", { name }), user.id, act("admit"));
  return element("li", "", nameElement(user), admit, button("link", gettext("Refuse"), gettext("Refuse %(name)s", { name }), user.id, act("leave")));
}

/**
 * @param {string} className
 * @param {string} verb
 * @param {string} ariaLabel  The verb with its subject, for screen readers.
 * @param {string} value  The subject's id. It lets `replaceIfChanged` tell apart two rows with the same text.
 * @param {(event: Event) => unknown} onclick
 */
function button(className, verb, ariaLabel, value, onclick) {
  return Object.assign(element("button", className, verb), { ariaLabel, value, onclick });
}
