// Keeps a series, a contest or a tournament up to date on the page that shows it.

import { listen, showHere } from "./events.js";

/** @import { Contest, Series, Tournament } from "../lib/types.js" */
/** @import { Listener } from "./events.js" */

/**
 * @template {"series" | "contest" | "tournament"} Kind
 * @param {Kind} kind
 * @param {string} id
 * @param {(latest: {series: Series, contest: Contest, tournament: Tournament}[Kind]) => void} onChange
 * @param {{signal?: AbortSignal, online?: Listener["online"]}} options
 */
export function follow(kind, id, onChange, { signal, online } = {}) {
  showHere(id);
  listen({
    topic: `${kind}:${id}`,
    message(/** @type {any} */ message) {
      if (message.type === kind && message[kind].id === id) onChange(message[kind]);
      // The viewer has lost access, so a page about nothing else has to say so.
      else if (message.code === "not_found" && message.topic === `${kind}:${id}` && location.pathname.endsWith(id)) location.reload();
    },
    online,
  }, signal);
}
