// The whole game by keys. parts/help.html lists them.

/** @import { Hand } from "./hand.js" */

/** @type {Record<string, string>} By place on the keyboard, so that Shift and layout change nothing. */
const PILES = {
  Digit1: "t1", Digit2: "t2", Digit3: "t3", Digit4: "t4",
  KeyQ: "r1", KeyW: "r2", KeyE: "r3", KeyR: "r4",
  KeyS: "w", KeyD: "stock", KeyF: "f1",
};

/**
 * @param {Hand} hand
 * @param {Record<string, () => void>} commands  By the character typed.
 * @param {() => boolean} isActive
 */
export function listenToKeys(hand, commands, isActive) {
  addEventListener("keydown", (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
    if (isTaken || event.repeat || !isActive()) return;
    const pile = PILES[event.code];
    const focused = /** @type {HTMLElement} */ (event.target).dataset?.pile;
    if (pile && event.shiftKey) hand.pickUp(pile);
    else if (pile) hand.tap(pile, false);
    else if (focused && event.shiftKey && event.key === "Enter") hand.pickUp(focused);
    else if (event.key === "Escape") hand.putDown();
    else if (event.key.toLowerCase() in commands) commands[event.key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
}
