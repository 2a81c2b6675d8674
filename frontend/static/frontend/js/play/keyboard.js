// The whole game by keys. parts/help.html lists them.

import { normalizedKey } from "../lib/keys.js";

/** @import { Hand } from "./hand.js" */

/** @type {Record<string, string>} */
const PILES = { 1: "t1", 2: "t2", 3: "t3", 4: "t4", q: "r1", w: "r2", e: "r3", r: "r4", s: "w", d: "stock", f: "f1" };

/**
 * @param {Hand} hand
 * @param {Record<string, () => void>} commands  By letter.
 * @param {() => boolean} isActive
 * @param {AbortSignal} signal
 */
export function listenToKeys(hand, commands, isActive, signal) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    labelKey(event.code, event.key);
    if (event.repeat || document.querySelector("dialog[open]") || !isActive()) return;
    const key = normalizedKey(event);
    const focused = /** @type {HTMLElement} */ (event.target).dataset?.pile;
    if (Object.hasOwn(PILES, key) && event.shiftKey) hand.pickUp(PILES[key]);
    else if (Object.hasOwn(PILES, key)) hand.tap(PILES[key], false);
    else if (focused && event.shiftKey && key === "Enter") hand.pickUp(focused);
    else if (key === "Escape") hand.putDown();
    else if (Object.hasOwn(commands, key)) commands[key]();
    else return;
    event.preventDefault();
  }, { signal });
  // Few browsers tell the layout. In the rest, the help learns each key as it is pressed.
  // oxlint-disable-next-line compat/compat
  /** @type {any} */ (navigator).keyboard?.getLayoutMap().then(
    (/** @type {Map<string, string>} */ layout) => layout.forEach((key, code) => labelKey(code, key)),
    () => {},
  );
}

/**
 * Show a letter of another script beside the Latin one, as its keycap does.
 * @param {string} code
 * @param {string} key
 */
function labelKey(code, key) {
  if (!code.startsWith("Key") || !/^(?!\p{Script=Latin})[\p{L}\p{M}]{1,2}$/u.test(key)) return;
  for (const cap of document.querySelectorAll("kbd")) {
    if (cap.textContent === code.slice(3)) cap.append(` ${key.toUpperCase()}`);
  }
}
