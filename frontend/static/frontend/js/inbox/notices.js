// The server's stored notices: their buttons, and telling it that they have been read.

import { api, attempt, keepTrying } from "../lib/api.js";
import { element, link } from "../lib/dom.js";

/** @import { Notice } from "../lib/types.js" */

/** @type {Set<string>} Read here, though the server may not have heard yet. */
export const readHere = new Set();

/** @param {string[]} ids */
export function markRead(ids) {
  const fresh = ids.filter((id) => !readHere.has(id));
  for (const id of fresh) readHere.add(id);
  // If it fails, they are only shown again on the next page.
  return fresh.length ? keepTrying(() => api("POST", "/me/notices/read", { ids: fresh })).catch(() => {}) : Promise.resolve();
}

/** @param {Notice} notice */
export function noticeButtons({ id, path, label, actions }) {
  const buttons = actions.map(({ label: words, route, body, opens_page }, index) => {
    const act = async () => {
      await api("POST", route, body);
      if (opens_page && path) location.assign(path);
    };
    return Object.assign(element("button", index ? "" : "primary", words), { value: id, onclick: attempt(act) });
  });
  if (buttons.length || !path || path === location.pathname) return buttons;
  const way = Object.assign(link(path, "button primary", label), { onclick: () => void markRead([id]) });
  way.dataset.notice = id;
  return [way];
}
