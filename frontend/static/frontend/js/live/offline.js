// The notice that a race's socket is down, and why.

import { byId, setText } from "../lib/dom.js";

const BLOCKED =
  "The site answers, but its live connection (a websocket) is blocked, by your network or the site’s proxy. " +
  "Try another network, or tell whoever runs the site.";

/**
 * @param {boolean} online
 * @param {boolean} [isBlocked]
 * @param {string} [more]  What it means for this player.
 */
export function showConnection(online, isBlocked = false, more = "") {
  byId("offline").hidden = online;
  byId("offline").classList.toggle("lengthy", isBlocked);
  setText(byId("offline"), `${isBlocked ? BLOCKED : "Offline. Reconnecting…"} ${more}`.trim());
}
