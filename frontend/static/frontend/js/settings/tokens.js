// The tokens that a user has made.

import { api } from "../lib/api.js";
import { byId, element } from "../lib/dom.js";
import { copy } from "../lib/sharing.js";
import { everyRow, onSubmit, powersOf, rowFor } from "./parts.js";

export async function showTokens() {
  const tokens = await everyRow("/me/tokens");
  byId("tokens").replaceChildren(...tokens.map(({ id, name, scopes, created_at }) => rowFor(name, [[powersOf(scopes, created_at)]], "Revoke", async () => {
    await api("DELETE", `/me/tokens/${id}`);
    document.getElementById(`fresh-${id}`)?.remove();
    await showTokens();
  })));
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

onSubmit("new-token", async ({ name, scopes }) => {
  showSecret(await api("POST", "/me/tokens", { name, scopes: scopes.split(" ") }));
  await showTokens();
});
