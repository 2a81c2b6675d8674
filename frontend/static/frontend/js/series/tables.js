// A series' lists: the standings, the rounds, and the people whom the host can admit.

import { actionHandler } from "../lib/api.js";
import { byId, confirmThen, element, linkedName, nameElement, replaceIfChanged } from "../lib/dom.js";
import { standingsRow } from "../lib/standings.js";

/** @import { Race, Series, Standing, User } from "../lib/types.js" */
/** @typedef {(action: string, body: object) => Promise<unknown>} PostToSeries */

/** @type {Record<string, string>} */
const ROUND_LABELS = { waiting: "Waiting", countdown: "Under way", running: "Under way", finished: "Finished" };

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
  replaceIfChanged(byId("rounds"), series.schedule.map((each) => roundRow(each, series.status === "stopped" ? null : postAsHost)));
}

/**
 * @param {Standing} row
 * @param {Series} series
 * @param {Race | null} round
 * @param {User | null} me
 * @param {PostToSeries | null} postAsHost
 */
function playerRow({ place, user, playing, points, cards, results }, series, round, me, postAsHost) {
  const who = [linkedName(user, user.id === me?.id ? "you" : "", user.id === series.host ? "host" : "", playing ? "" : "left")];
  const counted = series.schedule.filter((each) => each.status === "finished" && !each.void);
  const byRound = counted.map(({ race }) => results[race]?.points ?? "missed").join(", ");
  const details = element("small", "", counted.length > 1 ? `By round: ${byRound}` : "");
  const seat = round?.status === "waiting" && round.players.find((player) => player.user.id === user.id);
  if (seat) details.append(element("span", seat.ready ? "is-ready" : "", seat.ready ? "Ready" : "Not ready"));
  if (postAsHost && user.id !== series.host) {
    const remove = actionHandler(() => postAsHost("leave", { user: user.id }));
    const question = `Take ${user.name} out of the series and off its standings?`;
    details.append(button("link", "Remove", user.name, user.id, () => confirmThen(question, "Remove", remove)));
  }
  const row = standingsRow(place, [...who, details], cards, points);
  row.lastElementChild?.classList.add("total");
  return row;
}

/**
 * @param {Series["schedule"][number]} round
 * @param {PostToSeries | null} postAsHost
 */
function roundRow({ race, number, status, void: isVoid }, postAsHost) {
  const title = `Round ${number}`;
  const row = element("li", "", element("span", "name", title, element("small", "", isVoid ? "Void" : ROUND_LABELS[status])));
  if (status === "finished") {
    row.append(Object.assign(element("a", "", "Replay"), { href: `/races/${race}/replay`, ariaLabel: `Replay of ${isVoid ? "void " : ""}${title}` }));
  }
  if (postAsHost && !isVoid && (status === "finished" || status === "running")) {
    const act = actionHandler(() => postAsHost("void", { race }));
    const question = `${title} will score nothing, and be played again on a new deal.`;
    row.append(button("link", "Void", title, race, () => confirmThen(question, "Void it", act)));
  }
  return row;
}

/**
 * @param {User} user
 * @param {"asking" | "removed"} kind
 * @param {PostToSeries} postAsHost
 */
function nonMemberRow(user, kind, postAsHost) {
  const act = (/** @type {string} */ action) => actionHandler(() => postAsHost(action, { user: user.id }));
  if (kind === "removed") return element("li", "", nameElement(user), button("link", "Let back in", user.name, user.id, act("admit")));
  const admit = button("primary", "Admit", user.name, user.id, act("admit"));
  return element("li", "", nameElement(user), admit, button("link", "Refuse", user.name, user.id, act("leave")));
}

/**
 * @param {string} className
 * @param {string} verb
 * @param {string} subject
 * @param {string} value  The subject's id. It lets `replaceIfChanged` tell apart two rows with the same text.
 * @param {(event: Event) => unknown} onclick
 */
function button(className, verb, subject, value, onclick) {
  return Object.assign(element("button", className, verb), { ariaLabel: `${verb} ${subject}`, value, onclick });
}
