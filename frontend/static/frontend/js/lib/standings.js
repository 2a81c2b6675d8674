// The table of results, on the result and replay pages.

import { challengeLink, element, link, linkedName } from "./dom.js";
import { exactTime, STATUS_LABELS } from "./format.js";
import { gettext, pgettext } from "./i18n.js";
import { displayName, isDeleted } from "./names.js";

/** @import { Result } from "./types.js" */
/**
 * @typedef {Omit<Result, "status"> & {status: string, tag?: string, held?: string | null}} ShownResult  `tag` labels a
 *   result that has no seat in the race, such as a ghost's.
 */

/**
 * Compare two results for sorting: most cards first, and then the earlier time.
 * @param {ShownResult} a
 * @param {ShownResult} b
 */
export const byStanding = (a, b) => b.best - a.best || a.best_ms - b.best_ms;

/**
 * @param {HTMLElement} body
 * @param {ShownResult[]} players
 * @param {string | undefined} myId
 */
export function showStandings(body, players, myId) {
  const rows = [...players]
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map(({ user, status, place, best, best_ms, tag, held }) => {
      const name = linkedName(user, tag ?? (user.id === myId ? gettext("you") : ""));
      const isRival = user.id !== myId && !user.bot && !tag && !isDeleted(user);
      const contactLinks = isRival ? [element("span", "approaches", " · ", challengeLink(user, "inline"), " · ", reportLink(user))] : [];
      const who = [name, element("small", "", STATUS_LABELS[status], held ? ` · ${pgettext("a game's status", "held")}` : "", ...contactLinks)];
      return standingsRow(place, who, best, best_ms ? exactTime(best_ms) : "–");
    });
  body.replaceChildren(...rows);
}

/** @param {Result["user"]} user */
function reportLink(user) {
  const race = location.pathname.match(/^\/races\/(\w+)/)?.[1];
  return Object.assign(link(`/players/${user.id}/report${race ? `?race=${race}` : ""}`, "inline", pgettext("verb", "Report")), { ariaLabel: gettext("Report %(name)s", { name: displayName(user) }) });
}

/**
 * @param {number | string | null} place
 * @param {Node[]} who
 * @param {...(string | number)} figures
 */
export function standingsRow(place, who, ...figures) {
  const cell = (/** @type {unknown} */ value) => element("td", "", String(value));
  const heading = Object.assign(element("th", "", ...who), { scope: "row" });
  return element("tr", "", cell(place), heading, ...figures.map(cell));
}

/**
 * Rank results from different races against each other, and return them with their `place` set.
 * @param {ShownResult[]} results
 */
export const withPlaces = (results) => results.map((result) => ({ ...result, place: 1 + results.filter((other) => byStanding(other, result) < 0).length }));
