// The player's preferences, kept in this browser. Each shows as a class on the page's root.

import { readStored, writeStored } from "./storage.js";

const KEY = "duchess-preferences";

/** @type {Record<string, boolean>} */
export const preferences = {
  "four-colours": false,
  "left-handed": false,
  sound: true,
  still: matchMedia("(prefers-reduced-motion: reduce)").matches,
};

/** Only what the player has chosen, so that the rest goes on following the system. */
const savedPreferences = () => readStored(KEY) ?? {};

function apply() {
  for (const [name, on] of Object.entries(preferences)) document.documentElement.classList.toggle(name, on);
  dispatchEvent(new Event("preferences"));
}

function bindCheckboxes() {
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

Object.assign(preferences, savedPreferences());
apply();
bindCheckboxes();
addEventListener("view-changed", bindCheckboxes);
