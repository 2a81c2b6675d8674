// Makes the buttons for the notices that the server stores, and marks notices as read.

import { api, actionHandler, keepTrying } from "../lib/api.js";
import { element, link } from "../lib/dom.js";

/** @import { Notice } from "../lib/types.js" */

/** @type {Set<string>} The notices read on this page. The server may not know yet. */
export const readNoticeIds = new Set();

/** @param {string[]} ids */
export function markRead(ids) {
  const fresh = ids.filter((id) => !readNoticeIds.has(id));
  for (const id of fresh) readNoticeIds.add(id);
  // A failure is harmless: the notices are shown again on the next page.
  return fresh.length ? keepTrying(() => api("POST", "/me/notices/read", { ids: fresh })).catch(() => {}) : Promise.resolve();
}

/** @param {Notice} notice */
export function noticeButtons({ id, path, label, actions }) {
  const buttons = actions.map(({ label: words, route, body, opens_page }, index) => {
    const act = async () => {
      await api("POST", route, body);
      if (opens_page && path) location.assign(path);
    };
    return Object.assign(element("button", index ? "" : "primary", words), { value: id, onclick: actionHandler(act) });
  });
  if (buttons.length || !path || path === location.pathname) return buttons;
  const pageLink = Object.assign(link(path, "button primary", label), { onclick: () => void markRead([id]) });
  pageLink.dataset.notice = id;
  return [pageLink];
}
