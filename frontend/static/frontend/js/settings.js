// The settings page: tokens, password and deletion, all through the API.

import { api, attempt, request } from "./lib/api.js";
import { byId, element, toast } from "./lib/dom.js";
import { copy } from "./lib/sharing.js";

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
    byId("fresh").hidden = true;
    await showTokens();
  });
  const facts = element("small", "", `${scopes.join(", ")} · ${new Date(created_at).toLocaleDateString()}`);
  return element("li", "", element("span", "name", element("bdi", "", name), facts), revoke);
}

async function showTokens() {
  const tokens = [];
  for (let url = "/api/v1/me/tokens"; url; ) {
    const page = await request("GET", url);
    tokens.push(...page.results);
    url = page.next;
  }
  byId("tokens").replaceChildren(...tokens.map(rowFor));
}

onSubmit("new-token", async ({ name, scopes }) => {
  const { token } = await api("POST", "/me/tokens", { name, scopes: scopes.split(" ") });
  byId("secret", HTMLInputElement).value = token;
  byId("copy").onclick = () => copy(token);
  byId("fresh").hidden = false;
  await showTokens();
});
onSubmit("password", (fields) => api("POST", "/me/password", fields).then(() => toast("Your password is changed.")));
onSubmit("delete", (fields) => api("POST", "/me/delete", fields).then(() => location.assign("/")));
if (document.getElementById("tokens")) await showTokens();
