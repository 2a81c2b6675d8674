// Shares a link or a result with other people.

import { byId, element, toast } from "./dom.js";
import { gettext } from "./i18n.js";

/** @param {string} text */
export async function copy(text) {
  // A page served over plain HTTP to the local network has no clipboard API.
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = document.body.appendChild(element("textarea", "unseen", text));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) return toast(text);
  }
  toast(gettext("Copied."));
}

/**
 * Share text through the system's share sheet on a phone, and copy it to the clipboard elsewhere.
 * @param {string} text
 */
export function share(text) {
  const hasSheet = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  return hasSheet ? navigator.share({ text }).catch(() => {}) : copy(text);
}

/**
 * Set up the invitation panel's buttons and link field.
 * @param {string} url
 */
export function setUpInvitation(url) {
  byId("copy").onclick = () => copy(url);
  byId("share").hidden = !("share" in navigator);
  byId("share").onclick = () => navigator.share({ title: gettext("Race me at Duchess"), url }).catch(() => {});
  byId("link").onfocus = () => byId("link", HTMLInputElement).select();
}
