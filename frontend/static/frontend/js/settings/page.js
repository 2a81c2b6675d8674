// The settings page: name, privacy, password and deletion, all through the API.

import { api, actionHandler } from "../lib/api.js";
import { byId, confirmThen, element, linkedName, toast } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { displayName } from "../lib/names.js";
import { copy } from "../lib/sharing.js";
import { showApps } from "./apps.js";
import { fetchAllRows, onSubmit } from "./parts.js";
import { showTokens } from "./tokens.js";

async function showBlocks() {
  byId("blocks").replaceChildren(...(await fetchAllRows("/me/blocks")).map((user) => {
    const unblock = Object.assign(element("button", "", gettext("Unblock")), { ariaLabel: gettext("Unblock %(name)s", { name: displayName(user) }) });
    unblock.onclick = actionHandler(() => api("DELETE", `/me/blocks/${user.id}`).then(showBlocks));
    return element("li", "", linkedName(user, gettext("blocked")), unblock);
  }));
}

// Save one change at a time, so that two quick clicks are stored in order.
let saving = Promise.resolve();
document.getElementById("privacy")?.addEventListener("change", ({ target }) => {
  const box = /** @type {HTMLInputElement} */ (target);
  const wanted = box.checked;
  saving = saving.then(() => api("PATCH", "/me/preferences", { [box.name]: wanted })).then(() => toast(gettext("Saved.")), (error) => {
    box.checked = !wanted;
    toast(error.message);
  });
});

onSubmit("rename", (fields) => api("PATCH", "/me", fields).then(() => location.reload()));
onSubmit("recovery", async (fields) => {
  /** @type {{codes: string[]}} */
  const { codes } = await api("POST", "/me/recovery-codes", fields);
  const copyAll = Object.assign(element("button", "", gettext("Copy the codes")), { type: "button", onclick: () => copy(codes.join("\n")) });
  const list = element("ul", "codes", ...codes.map((code) => element("li", "", element("code", "", code))));
  byId("fresh-codes").replaceChildren(gettext("Save these now. They are not shown again, and any earlier ones no longer work."), list, copyAll);
  byId("codes-left").textContent = ngettext("You have %(count)s.", "You have %(count)s.", codes.length);
});
onSubmit("password", (fields) => api("POST", "/me/password", fields).then(() => {
  toast(gettext("Your password is changed."));
  byId("fresh-codes").replaceChildren();
  byId("codes-left").textContent = gettext("You have none: a new password ends them.");
}));
onSubmit("delete", async (fields) => {
  const erase = actionHandler(() => api("POST", "/me/delete", fields).then(() => location.assign("/")));
  confirmThen(gettext("Delete your account, with its name, rating and tokens? This cannot be undone."), gettext("Delete it"), erase, gettext("Keep it"));
});
if (document.getElementById("tokens")) await Promise.all([showTokens(), showBlocks(), showApps()]).catch((error) => toast(error.message));
