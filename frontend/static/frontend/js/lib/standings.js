// The table of results, on the result and replay pages.

import { element, nameOf } from "./dom.js";
import { exactTime, STATUS_WORDS } from "./format.js";

/** @import { Result } from "./types.js" */

/**
 * @param {HTMLElement} body
 * @param {Result[]} players
 * @param {string | undefined} myId
 */
export function showStandings(body, players, myId) {
  const rows = players
    .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map(({ user, status, place, best, best_ms }) => {
      const name = nameOf(user, user.id === myId ? "you" : "");
      const who = element("th", "", name, element("small", "", STATUS_WORDS[status]));
      who.scope = "row";
      const cell = (/** @type {unknown} */ value) => element("td", "", String(value));
      return element("tr", "", cell(place), who, cell(best), cell(best_ms ? exactTime(best_ms) : "–"));
    });
  body.replaceChildren(...rows);
}
