// Lets the whole game be played from the keyboard. parts/help.html lists the keys.

import { normalizedKey } from "../lib/keys.js";

/** @import { Hand } from "./hand.js" */

/** @type {Record<string, string>} */
const PILES = { 1: "t1", 2: "t2", 3: "t3", 4: "t4", q: "r1", w: "r2", e: "r3", r: "r4", s: "w", d: "stock", f: "f1" };

/**
 * @param {Hand} hand
 * @param {Record<string, () => void>} commands  Further shortcuts, keyed by letter.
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
  // Few browsers report the keyboard layout. In the others, the help dialog labels each key once it has been pressed.
  // oxlint-disable-next-line compat/compat
  /** @type {any} */ (navigator).keyboard?.getLayoutMap().then(
    (/** @type {Map<string, string>} */ layout) => layout.forEach((key, code) => labelKey(code, key)),
    () => {},
  );
}

/**
 * Show a key's non-Latin letter beside its Latin one in the help dialog, as the physical key does.
 * @param {string} code
 * @param {string} key
 */
function labelKey(code, key) {
  if (!code.startsWith("Key") || !/^(?!\p{Script=Latin})[\p{L}\p{M}]{1,2}$/u.test(key)) return;
  for (const cap of document.querySelectorAll("kbd")) {
    if (cap.textContent === code.slice(3)) cap.append(` ${key.toUpperCase()}`);
  }
}
