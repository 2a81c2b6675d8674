// The player's preferences, stored in this browser. Each one that is on becomes a class on <html>.

import { readStored, writeStored } from "./storage.js";

const KEY = "duchess-preferences";

/** @type {Record<string, boolean>} */
export const preferences = {
  "four-colours": false,
  "left-handed": false,
  "local-letters": true,
  sound: true,
  still: matchMedia("(prefers-reduced-motion: reduce)").matches,
};

/** @type {Record<string, string>} The card backs and the table's cloth. Each becomes a data attribute of <html>. */
const choices = { back: "lattice", cloth: "green" };

/** Return only the preferences that the player has changed. The rest keep following the system's settings. */
const savedPreferences = () => readStored(KEY) ?? {};

const courtLetters = /** @type {SVGElement[]} */ ([...document.querySelectorAll(".sprite [data-letter]")]);

/**
 * Return a rank as it is printed on this player's cards.
 * @param {string} rank
 */
export const rankSign = (rank) => (preferences["local-letters"] && courtLetters.find(({ id }) => id === `rank-${rank}`)?.dataset.letter) || rank.replace("T", "10");

function apply() {
  for (const letter of courtLetters) letter.setAttribute("href", `#letter-${rankSign(letter.id.slice(-1))}`);
  for (const [name, on] of Object.entries(preferences)) document.documentElement.classList.toggle(name, on);
  Object.assign(document.documentElement.dataset, choices);
  dispatchEvent(new Event("preferences"));
}

function bindControls() {
  for (const menu of document.querySelectorAll("select")) {
    const name = menu.dataset.choice;
    if (!name) continue;
    menu.value = choices[name];
    menu.onchange = () => {
      choices[name] = menu.value;
      apply();
      writeStored(KEY, { ...savedPreferences(), [name]: menu.value });
    };
  }
  for (const box of document.querySelectorAll("input")) {
    const name = box.dataset.preference;
    if (!name) continue;
    box.checked = preferences[name];
    box.onchange = () => {
      preferences[name] = box.checked;
      apply();
      writeStored(KEY, { ...savedPreferences(), [name]: box.checked });
    };
  }
}

for (const [name, saved] of Object.entries(savedPreferences())) (name in choices ? choices : preferences)[name] = saved;
apply();
bindControls();
addEventListener("view-changed", bindControls);
