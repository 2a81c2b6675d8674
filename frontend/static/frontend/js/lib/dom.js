// Small DOM helpers. They only ever add text as text nodes, and never parse it as HTML.

import { gettext, pgettext } from "./i18n.js";
import { displayName, houseLevel } from "./names.js";

/** @import { Caveat, User } from "./types.js" */
/**
 * @typedef {{id: string, link: string, me: User | null}} PageData  The JSON that a Django view passes to its page's
 *   script.
 */

/**
 * Return the element with this id. Throw if it is missing, or is not an instance of `kind`.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!found || (kind && !(found instanceof kind))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children.map(protectFromTranslation));
  return created;
}

// Matches a name from `isolatedName`, or a card from `theCardSign`.
const NOT_TO_TRANSLATE = /(\u2068[^\u2069]*\u2069|(?:10|[2-9A-Z])[♣♦♥♠]\uFE0E)/;

/**
 * Mark the names and cards in a sentence, so that a browser which translates the page leaves them alone.
 * @param {Node | string} content
 * @returns {Node | string}
 */
function protectFromTranslation(content) {
  if (typeof content !== "string" || !NOT_TO_TRANSLATE.test(content)) return content;
  const guarded = (/** @type {string} */ textContent) => Object.assign(document.createElement("span"), { translate: false, textContent });
  const sentence = document.createElement("span"); // keeps the sentence a single item of a grid or flex parent
  sentence.append(...content.split(NOT_TO_TRANSLATE).map((part, index) => (index % 2 ? guarded(part) : part)));
  return sentence;
}

/**
 * Make an element that shows a name or title as its owner wrote it. Browsers do not translate it, and right-to-left
 * text in it cannot reorder the text around it.
 * @param {string} text
 */
export const verbatim = (text) => Object.assign(element("bdi", "", text), { translate: false });

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const created = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, String(value));
  created.append(...children);
  return created;
}

/**
 * Set an element's text only if it differs, so that a screen reader does not repeat a live region.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent === text) return;
  // Edit the text node in place. Replacing it makes the browser re-check every ancestor's :has() rules, which drops a
  // frame.
  const only = target.childNodes.length === 1 && target.firstChild;
  const content = protectFromTranslation(text);
  if (typeof content !== "string") target.replaceChildren(content);
  else if (text && only instanceof Text) only.data = text;
  else target.textContent = text;
}

/**
 * Set text that has a fixed space. The style sheet shrinks it by `--length`, since a translation may be longer.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setFittedText(target, text) {
  if (target.textContent !== text) target.style.setProperty("--length", String(text.length || 1));
  setText(target, text);
}

/**
 * Make an element with a user's name and tags, such as "bot". The name cannot reorder the text around it.
 * @param {User} user
 * @param {...string} tags
 */
export function nameElement(user, ...tags) {
  const labels = [...(user.bot ? [gettext("bot")] : []), ...tags.filter(Boolean)];
  const marks = labels.flatMap((label) => [" ", element("span", "tag", label)]);
  const level = houseLevel(user);
  return element("span", level ? `name with-face face-${level}` : "name", verbatim(displayName(user)), ...marks);
}

/**
 * Make the same element as `nameElement`, with the name linked to the player's profile.
 * @param {User} user
 * @param {...string} tags
 */
export function linkedName(user, ...tags) {
  const name = nameElement(user, ...tags);
  name.prepend(link(`/players/${user.id}`, "player", name.children[0]));
  return name;
}

/**
 * @param {string} href
 * @param {string} className
 * @param {...(Node | string)} children
 */
export const link = (href, className, ...children) => Object.assign(element("a", className, ...children), { href });

/** @param {User} user */
export const challengeLink = (user, className = "") =>
  Object.assign(link(`/players/${user.id}/challenge`, className, pgettext("verb", "Challenge")), { ariaLabel: gettext("Challenge %(name)s", { name: displayName(user) }) });

/**
 * Update a list by replacing only the rows that differ, so that a button keeps its focus and stays under the finger.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function replaceIfChanged(list, rows) {
  rows.forEach((row, index) => {
    const shown = list.children[index];
    if (!shown) list.append(row);
    else if (!shown.isEqualNode(row)) shown.replaceWith(row);
  });
  while (list.children.length > rows.length) list.lastElementChild?.remove();
}

/**
 * Show the elements whose ids have a true value, and hide the rest.
 * @param {Record<string, unknown>} visibleById
 */
export function setVisibility(visibleById) {
  for (const [id, shown] of Object.entries(visibleById)) byId(id).hidden = !shown;
}

/**
 * Handle a click on a link in place of following it. A click that opens a new tab or window is left to the browser.
 * @param {HTMLElement} anchor
 * @param {() => void} act
 */
export function onPlainClick(anchor, act) {
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    act();
  };
}

/**
 * Show the confirmation dialog, and call `act` if the player agrees. Use it for actions that cannot be undone.
 * @param {string} question
 * @param {string} label
 * @param {(event: Event) => unknown} act
 */
export function confirmThen(question, label, act, cancelLabel = gettext("Go back")) {
  const dialog = byId("confirm", HTMLDialogElement);
  setText(byId("confirm-text"), question);
  setText(byId("confirm-yes"), label);
  setText(byId("confirm-no"), cancelLabel);
  byId("confirm-yes").onclick = (event) => {
    dialog.close();
    act(event);
  };
  dialog.showModal();
}

/**
 * Show a result's caveats, such as hints or an outage.
 * @param {Caveat[]} caveats
 */
export function showCaveats(caveats) {
  byId("caveats").replaceChildren(...caveats.map(({ detail }) => element("li", "", detail)));
}

/** @returns {PageData} */
export function pageData() {
  return JSON.parse(byId("page").textContent ?? "");
}

/**
 * Announce text to screen readers, without showing it.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcements");
  log.append(element("p", "", text));
  if (log.childElementCount > 20) log.firstElementChild?.remove();
}

let toastTimer = 0;

/**
 * Show a short message that disappears by itself.
 * @param {string} text
 */
export function toast(text) {
  byId("toast").replaceChildren(protectFromTranslation(text));
  clearTimeout(toastTimer);
  const startTimer = () => {
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2000 + 35 * text.length);
  };
  // In a background tab, start the timer only when the player comes back.
  if (document.hidden) document.addEventListener("visibilitychange", startTimer, { once: true });
  else startTimer();
}
