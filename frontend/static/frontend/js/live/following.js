// Keeps a series or a contest up to date on the page that shows it.

import { listen, showHere } from "./events.js";

/** @import { Contest, Series } from "../lib/types.js" */
/** @import { Listener } from "./events.js" */

/**
 * @template {"series" | "contest"} Kind
 * @param {Kind} kind
 * @param {string} id
 * @param {(latest: {series: Series, contest: Contest}[Kind]) => void} onChange
 * @param {{signal?: AbortSignal, online?: Listener["online"]}} options
 */
export function follow(kind, id, onChange, { signal, online } = {}) {
  showHere(id);
  listen({
    topic: `${kind}:${id}`,
    message: (/** @type {any} */ message) => message.type === kind && message[kind].id === id && onChange(message[kind]),
    online,
  }, signal);
}
