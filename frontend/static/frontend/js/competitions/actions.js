// Sends each form or button that has `data-route` to the API, and then shows the page as it now is.
//
// `data-method` is POST by default, `data-body` is JSON to add to a form's fields, and `data-confirm` is a question to ask
// first. `data-then` is a page to go to, or "open" for that of whatever was made. A field with `data-own-name` names a guest.

import { actionHandler, api, create, ensureUser, renameIfGuest } from "../lib/api.js";
import { confirmThen, toast } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { copy } from "../lib/sharing.js";
import { refresh } from "./live-page.js";

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter(({ name }) => name);
  const valueOf = (/** @type {HTMLInputElement} */ { type, checked, value }) => (type === "checkbox" ? checked : type === "number" ? (value ? Number(value) : null) : value);
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

/** @param {HTMLElement} control */
async function send(control) {
  const { route = "", method = "POST", body = "{}", then } = control.dataset;
  const isForm = control instanceof HTMLFormElement;
  const fields = { ...JSON.parse(body), ...(isForm && fieldsOf(control)) };
  const ownName = control.querySelector("[data-own-name]");
  if (ownName instanceof HTMLInputElement) await renameIfGuest(await ensureUser(ownName.value), ownName.value);
  if (then === "open") return location.assign(new URL((await create(route, fields)).url).pathname);
  await api(method, route, fields);
  if (then) return location.assign(then);
  await refresh(control);
  toast(isForm ? gettext("Saved.") : gettext("Done."));
}

/** @type {HTMLElement | null} */ let chosen = null;
const sendChosen = actionHandler(async () => chosen && send(chosen));

addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement && event.target.dataset.route)) return;
  chosen = event.target;
  sendChosen(event);
}, true);

addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  const { route, confirm: question, copy: text } = button.dataset;
  if (text) return void copy(text);
  if (!route && !question) return;
  event.preventDefault();
  const act = (/** @type {Event} */ cause) => {
    chosen = button;
    return route ? sendChosen(cause) : button.form?.requestSubmit(button);
  };
  if (question) confirmThen(question, button.textContent ?? "", act);
  else act(event);
});
