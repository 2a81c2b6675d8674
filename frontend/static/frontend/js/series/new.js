// The form that creates a series and opens its page.

import { create } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { onSubmitByMode, raceOptionsFrom, prepareOptions } from "../lib/new-race.js";
import { prepareTimeField } from "../lib/time-field.js";

const form = byId("new-series", HTMLFormElement);
const scheduledAt = prepareTimeField("scheduled-at");

onSubmitByMode(form, async (mode, fields) => {
  const name = String(fields.get("name")).trim();
  const kind = mode === "duel"
    ? { name, rounds: 3, seats: 2, end_early: true }
    : { name, rounds: Number(fields.get("rounds")), play: fields.has("play") };
  const series = await create("/series", { ...raceOptionsFrom(fields), ...kind, scheduled_at: scheduledAt() });
  location.assign(`/series/${series.id}`);
});

// Make Enter submit a club night. By default it would press the first button, but most of the text fields belong to the
// club night.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  byId("open-club").click();
});
prepareOptions(form);
