// The settings page: privacy, tokens, password and deletion, all through the API.

import { api, attempt, keepTrying, request } from "./lib/api.js";
import { byId, confirmThen, element, linkedName, toast } from "./lib/dom.js";
import { capitalize } from "./lib/format.js";
import { copy } from "./lib/sharing.js";

/** @type {Record<string, string>} */
const SCOPE_WORDS = { read: "reads", play: "plays", account: "manages the account" };

/**
 * @param {string} id
 * @param {(fields: Record<string, any>) => Promise<unknown>} action
 */
function onSubmit(id, action) {
  const form = document.getElementById(id);
  if (!(form instanceof HTMLFormElement)) return;
  form.onsubmit = attempt(async () => {
    await action(Object.fromEntries(new FormData(form)));
    form.reset();
  });
}

/** @param {{id: string, name: string, scopes: string[], created_at: string}} token */
function rowFor({ id, name, scopes, created_at }) {
  const revoke = element("button", "", "Revoke");
  revoke.ariaLabel = `Revoke ${name}`;
  revoke.onclick = attempt(async () => {
    await api("DELETE", `/me/tokens/${id}`);
    document.getElementById(`fresh-${id}`)?.remove();
    await showTokens();
  });
  const facts = element("small", "", `${capitalize(scopes.map((scope) => SCOPE_WORDS[scope]).join(", "))} · ${new Date(created_at).toLocaleDateString()}`);
  return element("li", "", element("span", "name", element("bdi", "", name), facts), revoke);
}

/**
 * Each stays until its token is revoked or the page is left.
 * @param {{id: string, name: string, token: string}} made
 */
function showSecret({ id, name, token }) {
  document.getElementById("secret")?.removeAttribute("id");
  const field = Object.assign(element("input"), { id: "secret", readOnly: true, value: token });
  const words = element("span", "", "Copy the token “", element("bdi", "", name), "” now. It is not shown again.");
  const button = Object.assign(element("button", "", "Copy token"), { onclick: () => copy(token) });
  byId("fresh").prepend(Object.assign(element("div", "fresh stack", element("label", "", words, field), button), { id: `fresh-${id}` }));
}

/** @param {string} path  Of a list. */
async function everyRow(path) {
  const rows = [];
  for (let url = `/api/v1${path}`; url; ) {
    const page = await keepTrying(() => request("GET", url));
    rows.push(...page.results);
    url = page.next;
  }
  return rows;
}

async function showTokens() {
  byId("tokens").replaceChildren(...(await everyRow("/me/tokens")).map(rowFor));
}

async function showBlocks() {
  byId("blocks").replaceChildren(...(await everyRow("/me/blocks")).map((user) => {
    const unblock = Object.assign(element("button", "", "Unblock"), { ariaLabel: `Unblock ${user.name}` });
    unblock.onclick = attempt(() => api("DELETE", `/me/blocks/${user.id}`).then(showBlocks));
    return element("li", "", linkedName(user, "blocked"), unblock);
  }));
}

// One at a time, so that two quick ticks are stored in their order.
let saving = Promise.resolve();
document.getElementById("privacy")?.addEventListener("change", ({ target }) => {
  const box = /** @type {HTMLInputElement} */ (target);
  const wanted = box.checked;
  saving = saving.then(() => api("PATCH", "/me/preferences", { [box.name]: wanted })).then(() => toast("Saved."), (error) => {
    box.checked = !wanted;
    toast(error.message);
  });
});

onSubmit("new-token", async ({ name, scopes }) => {
  showSecret(await api("POST", "/me/tokens", { name, scopes: scopes.split(" ") }));
  await showTokens();
});
onSubmit("password", (fields) => api("POST", "/me/password", fields).then(() => toast("Your password is changed.")));
onSubmit("delete", async (fields) => {
  const erase = attempt(() => api("POST", "/me/delete", fields).then(() => location.assign("/")));
  confirmThen("Delete your account, with its name, rating and tokens? This cannot be undone.", "Delete it", erase, "Keep it");
});
if (document.getElementById("tokens")) await Promise.all([showTokens(), showBlocks()]).catch((error) => toast(error.message));
