// Loads shells. A shell is a page's HTML with no race or user in it, which `frontend/views/shells.py` serves.

import { element } from "../lib/dom.js";
import { PAGE_LANGUAGE } from "../lib/i18n.js";

/** @import { ViewModule } from "./views.js" */
/** @typedef {{html: string, module: ViewModule}} Shell */

const PLACEHOLDER_ID = "RACE_ID";
const STATIC_ROOT = new URL("../..", import.meta.url).pathname; // it includes the hash of this release's files

/** @type {Map<string, Promise<Shell | null>>} */
const shells = new Map();

/**
 * Fetch a shell with its scripts and style sheets, unless this document already has it. Call it early to prefetch.
 * @param {string} name
 * @returns {Promise<Shell | null>} Null if it could not be loaded. The next call then tries again.
 */
export function loadShell(name) {
  const shell = shells.get(name) ?? fetchShell(name).catch(() => {
    shells.delete(name);
    return null;
  });
  shells.set(name, shell);
  return shell;
}

/**
 * Parse a shell into a new document, whose links point to the given race.
 * @param {string} html
 */
export const parseShell = (html, raceId = "") => new DOMParser().parseFromString(html.replaceAll(PLACEHOLDER_ID, encodeURIComponent(raceId)), "text/html");

/**
 * Turn on the style sheets that a parsed shell links to, and turn off all others.
 * @param {Document} page
 */
export function useStyleSheetsOf(page) {
  const wanted = styleSheetsOf(page).map(pathOf);
  for (const link of styleSheetsOf(document)) link.media = wanted.includes(pathOf(link)) ? "all" : "not all";
}

/** @param {string} name */
async function fetchShell(name) {
  // Without a cookie, the server has no session to look up.
  const response = await fetch(`/shells/${name}`, { credentials: "omit", headers: PAGE_LANGUAGE });
  const html = await response.text();
  const page = parseShell(html);
  const script = page.getElementById("view-script")?.getAttribute("src");
  if (!response.ok || !script?.startsWith(STATIC_ROOT)) throw new Error("The shell is missing, or is from another release than this script.");
  const [module] = await Promise.all([import(script), ...styleSheetsOf(page).map(pathOf).map(loadStyleSheet)]);
  return { html, module };
}

/** @type {Map<string, Promise<unknown>>} By path. */
const loadingStyleSheets = new Map();

/**
 * Add a style sheet to this document, turned off, and wait until it has loaded.
 * @param {string} href
 */
function loadStyleSheet(href) {
  if (!styleSheetsOf(document).map(pathOf).includes(href)) {
    const link = Object.assign(element("link"), { rel: "stylesheet", media: "not all", href });
    loadingStyleSheets.set(href, new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = (error) => {
        link.remove();
        reject(error);
      };
    }));
    document.head.append(link);
  }
  return loadingStyleSheets.get(href);
}

/** @param {Document} page */
const styleSheetsOf = (page) => [...page.querySelectorAll("link")].filter(({ rel }) => rel === "stylesheet");

/** @param {HTMLLinkElement} link */
const pathOf = (link) => link.getAttribute("href") ?? "";
