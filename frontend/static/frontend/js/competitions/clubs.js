// The pages of clubs: making one, joining one, going into its night, and sign-in codes.

import { actionHandler, api, ensureUser, renameIfGuest } from "../lib/api.js";
import { setUpInvitation } from "../lib/sharing.js";
import { READY_ON_ARRIVAL } from "../live/readiness.js";
import "./actions.js";

const query = new URLSearchParams(location.search);
let hasEntered = query.has("stay"); // the links from a night back to its club have this

const join = actionHandler(async ({ target }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  const name = String(new FormData(form).get("name") ?? "");
  await renameIfGuest(await ensureUser(name), name);
  await api("POST", `/clubs/${form.dataset.club}/join`, { invite: query.get("invite") });
  location.reload();
});

/**
 * Take a seat in the night, and go to it.
 * @param {HTMLElement} button
 * @param {"assign" | "replace"} go  With "replace", Back does not lead straight into the night again.
 */
async function enterNight({ dataset: { series } }, go) {
  await api("POST", `/series/${series}/join`);
  location[go](`/series/${series}${READY_ON_ARRIVAL}`);
}

function setUp() {
  const [form, enter, link] = ["join-club", "enter-night", "link"].map((id) => document.getElementById(id));
  if (form) form.onsubmit = join;
  if (link instanceof HTMLInputElement) setUpInvitation(link.value);
  if (!enter) return;
  enter.onclick = actionHandler(() => enterNight(enter, "assign"));
  if ("atOnce" in enter.dataset && !hasEntered) {
    hasEntered = true;
    actionHandler(() => enterNight(enter, "replace"))(new Event("arrival"));
  }
}

function chooseOwnZone() {
  const [zones, own] = [document.querySelector("[data-own-zone]"), Intl.DateTimeFormat().resolvedOptions().timeZone];
  if (zones instanceof HTMLSelectElement && [...zones.options].some(({ value }) => value === own)) zones.value = own;
}

/** Fill in the code that a sheet's QR code has put after the address. */
function fillInCode() {
  const field = document.getElementById("typed-code");
  if (!(field instanceof HTMLInputElement && location.hash.length > 1)) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

setUp();
chooseOwnZone();
fillInCode();
addEventListener("refreshed", setUp);
addEventListener("hashchange", fillInCode);
document.getElementById("print")?.addEventListener("click", () => print());
