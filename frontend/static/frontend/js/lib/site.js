// The name that the site's operator has given it.

export const SITE_NAME = document.querySelector('meta[name="application-name"]')?.getAttribute("content") ?? "";

/**
 * Set the tab's title to this text and the site's name, or to the name alone.
 * @param {string} [text]
 */
export function setTitle(text) {
  document.title = text ? `${text} · ${SITE_NAME}` : SITE_NAME;
}
