// The notice that a socket is down, and why.

import { byId, element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const BLOCKED =
  gettext("The site answers, but its live connection (a websocket) is blocked, by your network or the site’s proxy. Try another network, or tell whoever runs the site.");

export const connectionMessage = (isBlocked = false) => (isBlocked ? BLOCKED : gettext("Offline. Reconnecting…"));

/**
 * @param {boolean} online
 * @param {boolean} [isBlocked]
 * @param {string} [more]  A sentence on what being offline means for this player.
 * @param {string} [aside]  A further sentence, which small screens hide.
 */
export function showConnection(online, isBlocked = false, more = "", aside = "") {
  byId("offline").hidden = online;
  byId("offline").classList.toggle("lengthy", isBlocked);
  const [words, tail] = [`${connectionMessage(isBlocked)} ${more}`.trim(), aside && ` ${aside}`];
  if (byId("offline").textContent !== words + tail) byId("offline").replaceChildren(words, element("span", "aside", tail));
}
