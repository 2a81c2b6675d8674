// The home page's form, which creates a race and opens it.

import { byId, setText } from "./lib/dom.js";
import { gettext } from "./lib/i18n.js";
import { onSubmitByMode, openRace, raceOptionsFrom, prepareOptions } from "./lib/new-race.js";
import { enter } from "./lib/one-tap.js";
import { prepareTimeField } from "./lib/time-field.js";

const form = byId("new-race", HTMLFormElement);
const scheduledAt = prepareTimeField("scheduled-at");

onSubmitByMode(form, async (mode, fields) => {
  const seed = String(fields.get("seed")).trim();
  if (mode === "untimed") {
    const { variant, winnable, difficulty } = raceOptionsFrom(fields);
    return enter("/untimed", seed ? { variant, seed } : { variant, winnable, difficulty });
  }
  const options = {
    ...raceOptionsFrom(fields),
    undo: fields.get("undo") || (mode === "friend" ? "safe" : "full"),
    ...(seed && { seed, winnable: false, difficulty: null }),
    ...(mode === "friend" && { play: fields.has("play"), scheduled_at: scheduledAt() }),
    ...(mode === "solo" && { seats: 1, countdown_s: 0 }),
    ...(mode === "bot" && { seats: 2 }),
  };
  await openRace(options, mode === "bot" ? Number(fields.get("level")) : undefined);
});
prepareOptions(form);

// Matches a seed that looks like a PySolFC game number. It is valid as typed, but deals different cards from that
// PySolFC game.
const PYSOL_GAME_NUMBER = /^(?:pysol(?:fc)?\s*|pysolfc:\s*)?(?:game\s*)?#?(?:ms)?0*([1-9][\d\s,._-]{0,25})$/i;
const seedField = byId("seed", HTMLInputElement);
const updateSeedFields = () => {
  form.deal.disabled = Boolean(seedField.value.trim());
  const number = PYSOL_GAME_NUMBER.exec(seedField.value.trim())?.[1].replace(/\D/g, "");
  setText(byId("seed-note"), number ? gettext("For PySolFC’s game %(number)s, type pysol:%(number)s", { number }) : "");
};
seedField.oninput = updateSeedFields;
addEventListener("pageshow", updateSeedFields);
