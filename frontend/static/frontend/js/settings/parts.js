// Helpers that the sections of the settings page share.

import { actionHandler, keepTrying, request } from "../lib/api.js";
import { element, verbatim } from "../lib/dom.js";
import { capitalize } from "../lib/format.js";

/** @type {Record<string, string>} */
const SCOPE_LABELS = { read: "reads", play: "plays", account: "manages the account", overlay: "shows your races" };

/**
 * @param {string} id
 * @param {(fields: Record<string, any>) => Promise<unknown>} action
 */
export function onSubmit(id, action) {
  const form = document.getElementById(id);
  if (!(form instanceof HTMLFormElement)) return;
  form.onsubmit = actionHandler(async () => {
    await action(Object.fromEntries(new FormData(form)));
    form.reset();
  });
}

/** @param {string} path  The API path of a paginated list. */
export async function fetchAllRows(path) {
  const rows = [];
  for (let url = `/api/v1${path}`; url; ) {
    const page = await keepTrying(() => request("GET", url));
    rows.push(...page.results);
    url = page.next;
  }
  return rows;
}

/**
 * @param {string[]} scopes
 * @param {string} since
 */
export const describeScopes = (scopes, since) => `${capitalize(scopes.map((scope) => SCOPE_LABELS[scope]).join(", "))} · ${new Date(since).toLocaleDateString()}`;

/**
 * Make a list row with a name, some lines of small print, and one button.
 * @param {string} name
 * @param {(Node | string)[][]} lines
 * @param {string} verb
 * @param {() => Promise<unknown>} action
 */
export function rowFor(name, lines, verb, action) {
  const button = Object.assign(element("button", "", verb), { ariaLabel: `${verb} ${name}`, onclick: actionHandler(action) });
  return element("li", "", element("span", "name", verbatim(name), ...lines.map((line) => element("small", "", ...line))), button);
}
