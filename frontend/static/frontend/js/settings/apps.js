// The apps that a user has allowed, and those that they own.

import { api, actionHandler } from "../lib/api.js";
import { byId, confirmThen, element } from "../lib/dom.js";
import { gettext, withNodes } from "../lib/i18n.js";
import { isolatedName } from "../lib/names.js";
import { fetchAllRows, onSubmit, describeScopes, rowFor } from "./parts.js";

/** @import { AllowedApp, App } from "../lib/types.js" */

export async function showApps() {
  const owned = document.getElementById("apps"); // a guest can own none
  const allowed = await fetchAllRows("/me/allowed-apps");
  byId("allowed-apps").replaceChildren(...allowed.map(allowedRow));
  byId("no-allowed-apps").hidden = allowed.length > 0;
  owned?.replaceChildren(...(await fetchAllRows("/me/apps")).map(ownedRow));
}

/** @param {AllowedApp} app */
const allowedRow = ({ client_id, name, owner, scopes, allowed_at }) =>
  rowFor(name, [[gettext("By %(name)s", { name: isolatedName(owner) })], [describeScopes(scopes, allowed_at)]], { label: gettext("Revoke"), ariaLabel: gettext("Revoke %(name)s", { name }) }, () => api("DELETE", `/me/allowed-apps/${client_id}`).then(showApps));

/** @param {App} app */
function ownedRow({ client_id, name, redirect_uris }) {
  const lines = [withNodes(gettext("Client id %(id)s"), { id: element("code", "", client_id) }), ...redirect_uris.map((uri) => [uri])];
  const erase = actionHandler(() => api("DELETE", `/me/apps/${client_id}`).then(showApps));
  return rowFor(name, lines, { label: gettext("Delete"), ariaLabel: gettext("Delete %(name)s", { name }) }, async () => confirmThen(gettext("Delete %(name)s? Everyone who uses it will be signed out of it.", { name: isolatedName({ name }) }), gettext("Delete it"), erase, gettext("Keep it")));
}

onSubmit("new-app", ({ name, redirect_uris }) => api("POST", "/me/apps", { name, redirect_uris: redirect_uris.split("\n") }).then(showApps));
