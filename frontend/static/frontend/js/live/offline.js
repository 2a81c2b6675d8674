// The notice that a socket is down, and why.

import { byId, setText } from "../lib/dom.js";

const BLOCKED =
  "The site answers, but its live connection (a websocket) is blocked, by your network or the site’s proxy. " +
  "Try another network, or tell whoever runs the site.";

export const connectionWords = (isBlocked = false) => (isBlocked ? BLOCKED : "Offline. Reconnecting…");

/**
 * @param {boolean} online
 * @param {boolean} [isBlocked]
 * @param {string} [more]  What it means for this player.
 */
export function showConnection(online, isBlocked = false, more = "") {
  byId("offline").hidden = online;
  byId("offline").classList.toggle("lengthy", isBlocked);
  setText(byId("offline"), `${connectionWords(isBlocked)} ${more}`.trim());
}
