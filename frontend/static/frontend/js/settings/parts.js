// Helpers that the sections of the settings page share.

import { actionHandler, keepTrying, request } from "../lib/api.js";
import { element, verbatim } from "../lib/dom.js";
import { capitalize } from "../lib/format.js";
import { gettext, locale } from "../lib/i18n.js";

/** @type {Record<string, string>} */
const SCOPE_LABELS = { read: gettext("reads"), play: gettext("plays"), account: gettext("manages the account"), overlay: gettext("shows your races") };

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
export const describeScopes = (scopes, since) => `${capitalize(scopes.map((scope) => SCOPE_LABELS[scope]).join(", "))} · ${new Date(since).toLocaleDateString(locale)}`;

/**
 * Make a list row with a name, some lines of small print, and one button.
 * @param {string} name
 * @param {(Node | string)[][]} lines
 * @param {{label: string, ariaLabel: string}} words  For the button.
 * @param {() => Promise<unknown>} action
 */
export function rowFor(name, lines, { label, ariaLabel }, action) {
  const button = Object.assign(element("button", "", label), { ariaLabel, onclick: actionHandler(action) });
  return element("li", "", element("span", "name", verbatim(name), ...lines.map((line) => element("small", "", ...line))), button);
}
