// Switches between views without a page load, so that the event socket stays open.
// A view is what fills <main>: a race's page, or the search for an opponent.

import { byId } from "../lib/dom.js";
import { pause } from "../lib/timers.js";
import { resetShownHere } from "../live/events.js";
import { socketUser } from "../live/user-state.js";
import { loadShell, parseShell, useStyleSheetsOf } from "./shells.js";

/** @import { User } from "../lib/types.js" */
/** @import { RaceConnection } from "../live/race-connection.js" */

/** @typedef {{close: () => void}} View */
/** @typedef {{me?: User | null, connection?: RaceConnection}} Handover  What a view receives from the one that it replaces. */
/** @typedef {{openView: (handover?: Handover) => View}} ViewModule  The first view of a document gets no handover. */

/**
 * @typedef {object} Destination
 * @property {string} url
 * @property {string} shell  Its name under /shells/.
 * @property {string} [raceId]
 * @property {Handover} [handover]
 * @property {Promise<unknown>} [ready]  The current view stays on the page until this resolves.
 * @property {boolean} [replace]  Whether to replace the current history entry instead of adding one.
 */

const SHELL_TIMEOUT_MS = 5000;

/** @type {View | null} */ let currentView = null;
let isSwitching = false;

/** @param {ViewModule} module */
export function openFirstView(module) {
  currentView = module.openView();
}

/**
 * Replace the current view with another. Fall back to a page load if its shell cannot be loaded, or if
 * someone else has signed in since this document was loaded. A call during another switch is ignored.
 * @param {Destination} destination
 * @returns {Promise<boolean>} Whether the new view was opened in this document.
 */
export async function switchView({ url, shell: name, raceId, handover = {}, ready, replace }) {
  if (isSwitching) return false;
  isSwitching = true;
  const [shell] = await Promise.all([Promise.race([loadShell(name), pause(SHELL_TIMEOUT_MS)]), ready]);
  isSwitching = false;
  if (location.pathname !== document.documentElement.dataset.path) return false; // Back or Forward is loading another page
  if (!shell || hasUserChanged()) {
    location[replace ? "replace" : "assign"](url);
    return false;
  }
  currentView?.close();
  history[replace ? "replaceState" : "pushState"](null, "", url);
  const main = showPage(parseShell(shell.html, raceId));
  currentView = shell.module.openView(handover);
  if (!main.contains(document.activeElement)) focusHeading(main);
  return true;
}

function hasUserChanged() {
  const user = socketUser();
  return user !== null && user.id !== document.body.dataset.user;
}

/**
 * Move a parsed shell's <main> into this document, reset whatever a page load would reset, and return the new <main>.
 * @param {Document} page
 */
function showPage(page) {
  const main = /** @type {HTMLElement} */ (page.querySelector("main"));
  for (const stale of [...page.querySelectorAll("noscript"), ...document.querySelectorAll(".site-notice")]) stale.remove();
  useStyleSheetsOf(page);
  document.querySelector("main")?.replaceWith(main);
  document.title = page.title;
  document.documentElement.dataset.path = location.pathname; // every-page.js compares it on Back and Forward
  const signIn = document.getElementById("sign-in");
  if (signIn instanceof HTMLAnchorElement) signIn.search = `?next=${location.pathname}`;
  for (const id of ["toast", "announcements"]) byId(id).replaceChildren();
  scrollTo(0, 0);
  resetShownHere();
  dispatchEvent(new Event("view-changed"));
  return main;
}

/**
 * Focus the view's heading, so that a screen reader says where the player is and Tab starts from there.
 * @param {HTMLElement} main
 */
function focusHeading(main) {
  const heading = /** @type {HTMLElement | null} */ (main.querySelector("section:not([hidden]) h1")) ?? main;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
