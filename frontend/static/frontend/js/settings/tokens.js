// The API tokens and overlay keys that a user has made.

import { api, actionHandler } from "../lib/api.js";
import { byId, element, verbatim } from "../lib/dom.js";
import { gettext, withNodes } from "../lib/i18n.js";
import { copy } from "../lib/sharing.js";
import { fetchAllRows, onSubmit, describeScopes, rowFor } from "./parts.js";

export async function showTokens() {
  const tokens = await fetchAllRows("/me/tokens");
  byId("tokens").replaceChildren(...tokens.map(({ id, name, scopes, created_at }) => rowFor(name, [[describeScopes(scopes, created_at)]], { label: gettext("Revoke"), ariaLabel: gettext("Revoke %(name)s", { name }) }, async () => {
    await api("DELETE", `/me/tokens/${id}`);
    document.getElementById(`fresh-${id}`)?.remove();
    await showTokens();
  })));
}

/**
 * Show a new token's secret. It stays until the token is revoked or the user leaves the page.
 * @param {string} containerId  The id of the element to show it in.
 * @param {string} id
 * @param {string} secret
 * @param {string} copyLabel
 * @param {...(Node | string)} words
 */
function showSecret(containerId, id, secret, copyLabel, ...words) {
  document.getElementById("secret")?.removeAttribute("id");
  const field = Object.assign(element("input"), { id: "secret", readOnly: true, value: secret });
  const button = Object.assign(element("button", "", copyLabel), { onclick: () => copy(secret) });
  const label = element("label", "", element("span", "", ...words), field);
  byId(containerId).prepend(Object.assign(element("div", "fresh stack", label, button), { id: `fresh-${id}` }));
}

onSubmit("new-token", async (fields) => {
  const { id, name, token } = await api("POST", "/me/tokens", { name: fields.name, scopes: fields.scopes.split(" ") });
  showSecret("fresh", id, token, gettext("Copy token"), ...withNodes(gettext("Copy the token “%(name)s” now. It is not shown again."), { name: verbatim(name) }));
  await showTokens();
});

document.getElementById("copy-overlay")?.addEventListener("click", () => copy(byId("public-overlay", HTMLInputElement).value));
document.getElementById("new-overlay")?.addEventListener("click", actionHandler(async () => {
  const { id, token } = await api("POST", "/me/tokens", { name: gettext("Stream overlay"), scopes: ["overlay"] });
  const address = `${byId("public-overlay", HTMLInputElement).value}?key=${token}`;
  showSecret("fresh-overlay", id, address, gettext("Copy address"), gettext("Copy it now, and keep it off your stream: it leads to your races by link. You can revoke it under API tokens."));
  await showTokens();
}));
