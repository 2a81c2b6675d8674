// Make a series from the form, and go to it.

import { create } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { onSubmitByMode, raceOptionsFrom, prepareOptions } from "../lib/new-race.js";
import { prepareTimeField } from "../lib/time-field.js";

const form = byId("new-series", HTMLFormElement);
const scheduledAt = prepareTimeField("scheduled-at");

onSubmitByMode(form, async (mode, fields) => {
  const name = String(fields.get("name")).trim();
  const kind = mode === "duel"
    ? { name: name || "Best of three", rounds: 3, seats: 2, end_early: true }
    : { name: name || "Club night", rounds: Number(fields.get("rounds")), play: fields.has("play") };
  const series = await create("/series", { ...raceOptionsFrom(fields), ...kind, scheduled_at: scheduledAt() });
  location.assign(`/series/${series.id}`);
});

// Enter would press the form's first button, but most of the fields to type in are the club night's.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  byId("open-club").click();
});
prepareOptions(form);
