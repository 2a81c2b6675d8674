// The player's preferences, kept in this browser. Each shows as a class on the page's root.

const KEY = "duchess-preferences";

/** @type {Record<string, boolean>} */
export const preferences = {
  "four-colours": false,
  "left-handed": false,
  sound: true,
  still: matchMedia("(prefers-reduced-motion: reduce)").matches,
};

/** Only what the player has chosen, so that the rest goes on following the system. */
function chosen() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {}; // storage is off
  }
}

function apply() {
  for (const [name, on] of Object.entries(preferences)) document.documentElement.classList.toggle(name, on);
  dispatchEvent(new Event("preferences"));
}

Object.assign(preferences, chosen());
apply();
for (const box of document.querySelectorAll("input")) {
  const name = box.dataset.preference;
  if (!name) continue;
  box.checked = preferences[name];
  box.onchange = () => {
    preferences[name] = box.checked;
    apply();
    localStorage.setItem(KEY, JSON.stringify({ ...chosen(), [name]: box.checked }));
  };
}
